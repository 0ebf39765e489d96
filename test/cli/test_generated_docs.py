import runpy
from types import SimpleNamespace

import pytest

from omniegocap_ros.nodes.config import AllParameters
from support import ROOT

generator = SimpleNamespace(**runpy.run_path(str(ROOT / "tools/generate_docs.py")))


@pytest.mark.parametrize("path", generator.PAGE_PATHS, ids=lambda path: path.name)
def test_a_generated_page_is_up_to_date(path):
    text = path.read_text()
    assert text == generator.render_page(text), "run python tools/generate_docs.py"


def test_an_edited_block_is_regenerated():
    page = generator.render_page("before\n<!-- generated:parameters -->\nedited\n<!-- /generated -->\nafter")
    assert page.startswith("before\n<!-- generated:parameters -->\n| Parameter |")
    assert page.endswith("|\n<!-- /generated -->\nafter")
    assert "edited" not in page


def test_the_reference_lists_every_parameter_with_defaults_and_ranges():
    text = (ROOT / "docs/reference.md").read_text()
    assert [name for name in AllParameters.get_value_types() if f"| `{name}` |" not in text] == []
    assert "| `steps` | reconstruction | int | `1` | 1 to 100 |" in text
    assert "| `--height` | unset | 1.2 to 2.2 |" in text
