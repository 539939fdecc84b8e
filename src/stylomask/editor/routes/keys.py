"""Pairing a browser extension, revoking its key, and showing a client that this is the server it knows."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from stylomask.editor.pairing import CODE_SECONDS
from stylomask.editor.replies import Json
from stylomask.editor.session import Client, Current

router = APIRouter(prefix="/api")


class _Code(BaseModel):
    code: str
    name: Annotated[str, Field(min_length=1, max_length=60)] = "Browser extension"


class _Challenge(BaseModel):
    nonce: Annotated[str, Field(pattern=r"^[0-9a-f-]{16,64}$")]


@router.post("/prove")
def prove(body: _Challenge, request: Request, session: Current) -> Json:
    """The port is signed too, so that a program on another port cannot pass the question on."""
    return Json({"proofs": session.pairing.proofs(f"{request.scope['server'][1]}:{body.nonce}", session.token)})


@router.post("/pairing-code")
def pairing_code(session: Current) -> Json:
    return Json({"code": session.pairing.new_code(), "seconds": CODE_SECONDS})


@router.post("/pair")
def pair(body: _Code, session: Current) -> Json:
    return Json({"key": session.pairing.pair(body.code, body.name)})


@router.post("/unpair")
def unpair(session: Current, client: Client) -> Json:
    session.pairing.revoke(client)
    return Json({})


@router.post("/keys")
def keys(session: Current) -> Json:
    return Json({"keys": session.pairing.listed()})


@router.post("/keys/{key_id}/revoke")
def revoke(key_id: str, session: Current) -> Json:
    session.pairing.revoke(key_id)
    return keys(session)
