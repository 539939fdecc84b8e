"""Giving a browser extension a lasting key, in exchange for a code that the page shows."""

import hmac
import re
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from threading import Lock

from stylomask.editor.keys import Key, KeyFile
from stylomask.editor.replies import Refusal

CODE_SECONDS = 300
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # no two of these look alike
_LENGTH, _TRIES = 8, 5


@dataclass
class _Offer:
    code: str
    ends: float
    tries: int = _TRIES


class Pairing:
    def __init__(self, file: KeyFile, clock: Callable[[], float] = time.time) -> None:
        self._file, self._clock = file, clock
        self._offer: _Offer | None = None
        self._lock = Lock()

    def new_code(self) -> str:
        """It takes the place of any earlier one."""
        code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
        self._offer = _Offer(code, self._clock() + CODE_SECONDS)
        return f"{code[:4]}-{code[4:]}"

    def pair(self, code: str, name: str) -> str:
        if not self._redeem(re.sub("[^A-Z0-9]", "", code.upper())):
            raise Refusal(401, "That pairing code is wrong or has expired. Get a new one from the editor.")
        secret = secrets.token_urlsafe()
        with self._file.changing() as keys:
            keys.append(Key(id=secrets.token_hex(8), name=name, created=str(date.today()), sha256=_hashed(secret)))
        return secret

    def identify(self, secret: str) -> str | None:
        """The id of this key, if it is one."""
        keys = self._file.read() if secret else []
        return next((key.id for key in keys if key.sha256 == _hashed(secret)), None)

    def proofs(self, challenge: str, token: str) -> list[str]:
        """One for the token and one for each key. Only a server that holds a secret's hash can make its proof."""
        hashes = [_hashed(token), *(key.sha256 for key in self._file.read())]
        return [hmac.new(hashed.encode(), challenge.encode(), sha256).hexdigest() for hashed in hashes]

    def listed(self) -> list[dict[str, str]]:
        return [key.model_dump(exclude={"sha256"}) for key in self._file.read()]

    def revoke(self, key_id: str) -> None:
        with self._file.changing() as keys:
            keys[:] = [key for key in keys if key.id != key_id]

    def _redeem(self, code: str) -> bool:
        with self._lock:
            offer = self._offer
            if not offer or not offer.tries or self._clock() > offer.ends:
                return False
            is_right = secrets.compare_digest(code, offer.code)
            offer.tries = 0 if is_right else offer.tries - 1
            return is_right


def _hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
