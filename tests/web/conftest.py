import pytest


@pytest.fixture
def crossing(player):
    """A player on step 2, whose game must come through the test untouched."""
    player.play("UDD", "U")
    cookie = player.cookie
    yield player
    assert player.cookie == cookie
