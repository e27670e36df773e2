"""Annotations mean the same on Python 3.14, which reads them only once their class is made."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]


def shadowed(source):
    """The names that a field's annotation uses, and that its class also gives to a member."""
    for shape in (each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.ClassDef)):
        fields = [each for each in shape.body if isinstance(each, ast.AnnAssign)]
        members = {field.target.id for field in fields}
        members |= {each.name for each in shape.body if isinstance(each, ast.FunctionDef)}
        for node in (node for field in fields for node in ast.walk(field.annotation)):
            if isinstance(node, ast.Name) and node.id in members:
                yield f"{shape.name}.{node.id}"


def test_no_member_hides_a_name_that_a_field_is_annotated_with():
    assert list(shadowed("class Page:\n decks: list[decks.Summary]")) == ["Page.decks"]
    files = [*ROOT.glob("service/**/*.py"), *ROOT.glob("workers/**/*.py")]
    assert [name for file in files for name in shadowed(file.read_text("utf-8"))] == []
