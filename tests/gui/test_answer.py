"""The answer above the form: before an item, during it, and after it has been recorded."""

from tests.examples import MELON


def headline(user):
    return user.find("chosenClass").text()


def numerators(user):
    return user.find("numerators").accessibleDescription()


def test_an_empty_form_shows_the_priors_and_no_verdict(melons):
    assert headline(melons) == "Fill in the form"
    assert numerators(melons) == "瓜熟 6/10 60.0 %, 瓜生 4/10 40.0 %"
    assert not melons.window.prediction.notices.isVisible()


def test_a_cleared_form_has_no_verdict_either(melons):
    melons.fill(MELON)
    assert numerators(melons) == "瓜熟 4/45 93.4 %, 瓜生 1/160 6.6 %"
    melons.click("Clear")
    assert headline(melons) == "Fill in the form"


def record_an_unripe_melon(user):
    user.fill({"瓜蒂": "未脱", "形状": "尖形"})
    user.press("Return")


def test_the_recorded_verdict_stays_until_the_next_item_is_begun(melons):
    record_an_unripe_melon(melons)
    assert (headline(melons), melons.field("瓜蒂").currentText()) == ("瓜生", "")
    assert numerators(melons) == "瓜熟 1/15 22.9 %, 瓜生 9/40 77.1 %"
    assert melons.text().count("Recorded") == 1
    melons.type("脱落")
    assert (headline(melons), "Recorded" in melons.text()) == ("瓜熟", False)


def test_a_pinned_field_does_not_begin_the_next_item(melons):
    melons.fill({"颜色": "青色"})
    melons.press("Ctrl+K")
    record_an_unripe_melon(melons)
    assert (headline(melons), melons.field("颜色").currentText()) == ("瓜生", "青色")


def test_the_recorded_verdict_outlasts_a_change_of_look_but_not_its_undoing(melons):
    record_an_unripe_melon(melons)
    melons.choose_look("scheme", "dark")
    assert headline(melons) == "瓜生"
    melons.menu("undo")
    assert headline(melons) == "Fill in the form"


def test_the_fields_stay_in_place_while_they_are_filled_in(melons):
    def place():
        return melons.field("颜色").mapTo(melons.window, melons.field("颜色").rect().topLeft())

    before = place()
    melons.fill({"瓜蒂": "脱落", "形状": "方形"})
    melons.wait()
    assert melons.window.prediction.notices.isVisible()
    assert place() == before
