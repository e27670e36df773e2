"""Asking for a review, and waiting for it."""

from tests.support.client import ok
from tests.support.servers import eventually


def review_of(match):
    token = match.client.token or match.tokens[0]
    asked = match.client.post(f"{match.path}/review", token=token)
    ok(asked, 202)

    def done():
        review = ok(match.client.get(asked.headers["Location"], token=token))
        return review["status"] == "done" and review

    return eventually(done, seconds=180, pause=0.1)
