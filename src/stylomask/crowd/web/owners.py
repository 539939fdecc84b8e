"""The owner's page: progress, and approving or rejecting answers from any browser."""

import re

from fastapi import APIRouter, Request, Response

from stylomask.crowd.links import OWNER
from stylomask.crowd.refusals import RefusedError
from stylomask.crowd.review import answers_to_review, judge
from stylomask.crowd.status import status_of
from stylomask.crowd.web.limits import Form
from stylomask.crowd.web.rendering import page, see_other
from stylomask.crowd.web.site import Site

_SHOWN = 20

router = APIRouter()


@router.get("/owner/{key}")
def show(request: Request, site: Site, key: str) -> Response:
    with site.entered(OWNER, key) as (session, link):
        status = status_of(session, link.campaign, site.database.clock())
        answers = answers_to_review(session, link.campaign, _SHOWN)
    return page(request, "owner", status=status, answers=answers)


@router.post("/owner/{key}")
def decide(site: Site, key: str, form: Form) -> Response:
    with site.entered(OWNER, key) as (session, link):
        number = form.get("approve") or form.get("reject") or ""
        if not re.fullmatch(r"[0-9]{1,10}", number):
            raise RefusedError("invalid", "That is not one of this site's forms. Open your link again.")
        judge(session, link.campaign, int(number), approve="approve" in form)
    return see_other(f"{key}#answers")
