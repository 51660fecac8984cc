"""Fingers on a tab's screen, and a player who presses with whatever is nearest."""

from itertools import count

ARROWS = {"U": "ArrowUp", "D": "ArrowDown"}
# A press counts this far outside a button.
NEAR_MISS_PX = 12


class Fingers:
    """Each finger lands and lifts by itself, so they can overlap."""

    def __init__(self, tab):
        self.tab = tab
        self.down = {}

    def land(self, x, y):
        # A phone uses the lowest free number, and Chromium takes that for the same finger again.
        finger = next(number for number in count() if number not in self.down)
        self.down[finger] = {"x": x, "y": y, "radiusX": 11, "radiusY": 11, "id": finger}
        self._send("touchStart", self.down.values())
        return finger

    def slide(self, finger, across, down):
        self.down[finger]["x"] += across
        self.down[finger]["y"] += down
        self._send("touchMove", self.down.values())

    def lift(self, finger):
        self._send("touchEnd", [self.down.pop(finger)])

    def _send(self, kind, points):
        event = {"type": kind, "touchPoints": list(points)}
        self.tab.devtools.send("Input.dispatchTouchEvent", event)


class Hands:
    """Plays letters in runs. Chance picks each run's length, its device and where it lands."""

    def __init__(self, tab, random):
        self.tab = tab
        self.random = random
        self.fingers = Fingers(tab)
        self.boxes = {}
        # A test that fails shows this.
        self.log = []

    def look(self):
        """Note where the controls are. A player remembers those that are hidden for now."""
        self.tab.page.evaluate("() => scrollTo(0, 0)")
        self.boxes |= self.tab.page.evaluate("""() => Object.fromEntries(
            [...document.querySelectorAll("[data-letter], #bridge [data-side]")]
            .filter((control) => control.checkVisibility())
            .map((control) => [
                control.dataset.letter ?? `row ${control.dataset.side}`,
                control.getBoundingClientRect().toJSON(),
            ]))""")

    def play(self, letters):
        while letters:
            way = self.random.choice([self.keys, self.mouse, self.thumb, self.roll, self.roll])
            length = self.random.randint(1, len(letters) if way == self.roll else 3)
            run, letters = letters[:length], letters[length:]
            self.log.append((way.__name__, run))
            way(run)
            if way != self.keys and self.random.random() < 0.5:
                self.stray_key()

    def keys(self, letters):
        for letter in letters:
            key = self.random.choice([letter.lower(), ARROWS.get(letter, letter)])
            self.tab.page.keyboard.press(key)

    def mouse(self, letters):
        for letter in letters:
            self.tab.page.mouse.click(*self.aim(letter))

    def thumb(self, letters):
        for letter in letters:
            self.tab.touch(*self.aim(letter))

    def roll(self, letters):
        """Two thumbs, each landing before the other lifts. Either may lift first."""
        # Until Retry has been played, Up and Down are not there to catch a near miss.
        reach = 0 if "R" in letters else NEAR_MISS_PX
        for letter in letters:
            self.fingers.land(*self.aim(letter, reach))
            if len(self.fingers.down) == 2:
                (finger,) = self.random.choices(list(self.fingers.down), weights=[4, 1])
                # No thumb is quite still.
                self.fingers.slide(finger, self.random.uniform(-4, 4), self.random.uniform(-4, 4))
                self.fingers.lift(finger)
                # An answer redraws the page under the thumb that is still down.
                if self.random.random() < 0.5:
                    self.tab.wait_for_answers()
        for finger in list(self.fingers.down):
            self.fingers.lift(finger)

    def stray_key(self):
        key = self.random.choice(["Enter", "Space"])
        self.log.append(("stray", key))
        self.tab.page.keyboard.press(key)
        # Space scrolls, and the player scrolls back.
        self.tab.page.evaluate("() => scrollTo(0, 0)")

    def aim(self, letter, reach=NEAR_MISS_PX):
        """Anywhere on the letter's row or button, or just off the button. Edges are likeliest."""
        is_row = letter in "UD" and self.random.random() < 0.4
        box = self.boxes[f"row {letter}" if is_row else letter]
        # A finger on the line between the rows could mean either. A last pixel may be rounded off.
        margin = -4 if is_row else reach - 1
        window = self.tab.page.viewport_size
        spot = []
        for start, side in ("x", "width"), ("y", "height"):
            offset = self.random.betavariate(0.5, 0.5) * (box[side] + 2 * margin)
            spot.append(min(box[start] - margin + offset, window[side] - 1))
        return spot
