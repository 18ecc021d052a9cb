"""A visit to every route, page and file that a shipped service must have."""

import re
from pathlib import Path

import yaml

CHECKOUT = Path(__file__).parents[2]
WEB = CHECKOUT / "service" / "kingcell" / "static"


def tour(server):
    def text_at(path, body=None):
        response = server.call(path, body)
        assert response.status == 200, (path, response.text)
        return response.text

    spec = text_at("/openapi.yaml")
    assert spec == (CHECKOUT / "openapi.yaml").read_text("utf-8")
    for path, operations in yaml.safe_load(spec)["paths"].items():
        if "post" in operations:
            examples = operations["post"]["requestBody"]["content"]["application/json"]["examples"]
            assert text_at(path, next(iter(examples.values()))["value"])
        elif path != "/metrics":
            parameters = operations["get"].get("parameters", ())
            examples = {each["name"]: each["example"] for each in parameters if "example" in each}
            assert text_at(path.format(**{"lang": "es"} | examples))

    assert server.call("/metrics").status == 404
    assert 'src="page/main-' in text_at("/")
    for file in WEB.glob("*/**/*"):
        if file.suffix in (".js", ".css", ".svg"):
            assert text_at(f"/{file.relative_to(WEB)}") == file.read_text("utf-8")

    # A link that began with a slash would break under a path prefix.
    pages = text_at("/") + text_at("/docs")
    links = re.findall(r'(?:src|href)="([^"#]+\.(?:js|css))"', pages)
    assert len(links) >= 3
    for link in links:
        assert not link.startswith("/")
        assert text_at("/" + link)
