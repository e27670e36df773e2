"""The files that browsers load: the playable page and the reference's viewer."""

from importlib.resources import files

from flask import Blueprint, Response, send_from_directory

SWAGGER_URL = "/docs/assets/"

_WEB = str(files("service") / "web")
_POLICY = "; ".join(
    (
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect")),
        *(f"{kind} 'none'" for kind in ("base-uri", "form-action", "frame-ancestors")),
        # The browser then refuses to parse any string as HTML, so players' text can only be text.
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    )
)

pages = Blueprint("pages", __name__)


@pages.get("/", defaults={"name": "index.html"})
@pages.get("/assets/<path:name>")
def page_asset(name: str) -> Response:
    # A browser runs a module only under this type, and some systems' tables give another.
    response = send_from_directory(
        _WEB, name, mimetype="text/javascript" if name.endswith(".js") else None
    )
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


@pages.get(f"{SWAGGER_URL}<name>")
def swagger_asset(name: str) -> Response:
    return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)
