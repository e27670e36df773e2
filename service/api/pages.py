"""The files that browsers load: the reference's viewer, from this host alone."""

from importlib.resources import files

from flask import Blueprint, Response, send_from_directory

SWAGGER_URL = "/docs/assets/"

pages = Blueprint("pages", __name__)


@pages.get(f"{SWAGGER_URL}<name>")
def swagger_asset(name: str) -> Response:
    return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)
