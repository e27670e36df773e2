"""What browsers load: the playable page, the contract and its viewer."""

from importlib.resources import files

from flask import Blueprint, Response, current_app, render_template, send_from_directory, url_for

from service.http.routing import JSON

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

blp = Blueprint("pages", __name__, template_folder="templates")


@blp.get("/", defaults={"name": "index.html"})
@blp.get("/assets/<path:name>")
def page_asset(name: str) -> Response:
    # A browser runs a module only under this type, and some systems' tables give another.
    response = send_from_directory(
        _WEB, name, mimetype="text/javascript" if name.endswith(".js") else None
    )
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


@blp.get("/openapi.json")
def contract() -> Response:
    return Response(current_app.extensions["parlour.api"].text, content_type=JSON)


@blp.get("/openapi-flat.json")
def flat_contract() -> Response:
    return Response(current_app.extensions["parlour.api"].flat_text, content_type=JSON)


@blp.get("/docs", strict_slashes=False)
def reference() -> str:
    return render_template("reference.html", contract=url_for(".contract"))


@blp.get("/docs/assets/<name>")
def swagger_asset(name: str) -> Response:
    return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)
