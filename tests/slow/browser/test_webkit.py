"""Python and saved progress, in the engine of Safari and of every browser on an iPhone."""

import pytest

from driving import (
    find,
    require_a_report_with_the_commands_figures,
    require_that_a_cell_is_edited_run_and_remembered,
    require_that_code_is_judged_and_remembered,
    require_that_two_tabs_and_going_back_lose_nothing,
    running_webkit,
    wait_for,
    wait_until,
)
from hand_in import progress, zipped

pytestmark = pytest.mark.usefixtures("with_python")

CHOOSE = """const [input, bytes] = arguments;
const chosen = new DataTransfer();
chosen.items.add(new File([new Uint8Array(bytes)], "class.zip"));
input.files = chosen.files;
input.dispatchEvent(new Event("change"));"""


@pytest.fixture(scope="module")
def webkit():
    with running_webkit() as browser:
        yield browser


@pytest.fixture(params=["disk", "server"])
def address(request, site, served):
    return site.as_uri() if request.param == "disk" else served


def test_code_is_judged_and_an_endless_loop_is_stopped(webkit, address):
    require_that_code_is_judged_and_remembered(webkit, address)


def test_a_cell_is_edited_run_and_remembered(webkit, address):
    require_that_a_cell_is_edited_run_and_remembered(webkit, address)


def test_a_report_on_ones_own_file_has_the_commands_figures(webkit, address, write):
    require_a_report_with_the_commands_figures(webkit, address, write)


def test_two_tabs_and_going_back_lose_nothing(webkit, served):
    require_that_two_tabs_and_going_back_lose_nothing(webkit, served)


def test_a_class_zip_is_read(webkit, served):
    webkit.get(f"{served}/class.html")
    content = zipped({"ann.json": progress("Ann", {"quiz/01-blocked": {"solved": True}}), "bad.json": b"{"})
    webkit.execute_script(CHOOSE, wait_for(webkit, "#class-files"), list(content))
    wait_until(webkit, lambda: find(webkit, ".drop [role=status]")[0].text == "1 student. 1 file set aside.")
