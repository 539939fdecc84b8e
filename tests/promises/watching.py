"""Watching a command's system calls, which shows what compiled code and child processes do too."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from stylomask.models.catalogue import models_folder

_CALLS = "connect,sendto,sendmsg,sendmmsg,bind,?open,openat,?creat,write,pwrite64,writev"
_TRACE = f"strace --follow-forks --seccomp-bpf --decode-fds=path -qq -s 65536 -e trace={_CALLS}".split()


@dataclass
class Watch:
    """Runs commands in an empty home, which is also their working and temporary folder."""

    home: Path
    trace: Path

    def start(self, *command):
        places = dict.fromkeys(("HOME", "TMPDIR"), str(self.home)) | {"STYLOMASK_MODELS": str(models_folder())}
        return subprocess.Popen(
            [*_TRACE, "--output-append-mode", "-o", self.trace, *map(str, command)],
            env=places | {"PATH": os.environ["PATH"], "PYTHONDONTWRITEBYTECODE": "1"},
            cwd=self.home,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def run(self, *command):
        with self.start(*command) as process:
            out, err = process.communicate(timeout=600)
        assert process.returncode == 0, err
        return out

    def addresses(self, calls="connect|send"):
        """Every internet address that was tried, a name server's included."""
        return {
            f"{host}:{port}"
            for port, host in self._found(rf"^\d+ +(?:{calls})\w*\(.*?sin6?_port=htons\((\d+)\).*?\"([^\"]+)\"")
        }

    def files_given(self, word):
        """Every file that the word was written to, even one that was deleted afterwards."""
        return set(self._found(rf"^\d+ +p?write\w*\(\d+<(/[^>]+)>.*{word}"))

    def files_opened_to_write(self):
        return set(self._found(r"^\d+ +open\w*\(.*?\"([^\"]+)\", O_(?:WRONLY|RDWR)")) - {os.devnull}

    def _found(self, pattern):
        return re.findall(pattern, self.trace.read_text(errors="replace"), re.MULTILINE)
