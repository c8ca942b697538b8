"""Driving GIMP's windows through the accessibility bus."""
import io
import os
import subprocess
import time

import gi
import numpy as np
import pictures

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402


def wait_for(condition, what, seconds=60):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := condition():
                return found
        except GLib.Error:
            pass  # A window went away while it was asked.
        time.sleep(0.1)
    raise TimeoutError(what)


def children(node):
    node.clear_cache_single()
    found = (node.get_child_at_index(i) for i in range(node.get_child_count()))
    return [child for child in found if child]


def descendants(node):
    queue = [node]
    for each in queue:
        queue.extend(children(each))
        yield each


def find(node, name, role=None):
    for each in descendants(node):
        if each.get_name() == name and (each.get_role_name() == role if role else
                                        each.get_role_name() != "label"):
            return each
    return None


def application(prefix):
    apps = children(Atspi.get_desktop(0))
    return next((app for app in apps if app.get_name().startswith(prefix)), None)


def click_menu(*path):
    def entry():
        gimp = application("gimp")
        node = gimp and next(n for n in descendants(gimp) if n.get_role_name() == "menu bar")
        for name in path:
            node = node and next((c for c in children(node) if c.get_name() == name), None)
        return node if node and is_in(node, Atspi.StateType.SENSITIVE) else None
    wait_for(entry, f"the menu entry {path}").do_action(0)


def is_in(widget, state):
    widget.clear_cache_single()
    return widget.get_state_set().contains(state)


def screenshot(widget):
    box = widget.get_extents(Atspi.CoordType.SCREEN)
    crop = f"{box.width}x{box.height}+{box.x}+{box.y}"
    png = subprocess.check_output(["import", "-silent", "-window", "root", "-crop", crop, "png:-"])
    return pictures.read(io.BytesIO(png))


class Dialog:
    """Our dialog, opened from its menu entry."""

    def __init__(self, *menu_path):
        click_menu(*menu_path)
        self.window = wait_for(self.find_window, "the dialog")

    @staticmethod
    def find_window():
        app = application("inkfacet")
        windows = children(app) if app else []
        return next((w for w in windows if is_in(w, Atspi.StateType.SHOWING)
                     and w.get_role_name() != "tool tip"), None)

    def __getitem__(self, name):
        return wait_for(lambda: find(self.window, name), name, 10)

    def other_window(self):
        """The one that has opened over it."""
        return wait_for(lambda: [each for each in children(application("inkfacet"))
                                 if each != self.window and is_in(each, Atspi.StateType.SHOWING)
                                 and each.get_role_name() != "tool tip"], "a window")[-1]

    def answer(self, text=None):
        """Presses OK in that window, and returns what it said."""
        window = self.other_window()
        said = " ".join(n.get_name() for n in descendants(window) if n.get_role_name() == "label")
        if text is not None:
            find(window, "Name").set_text_contents(text)
        find(window, "OK").do_action(0)
        time.sleep(0.5)
        return said

    def chosen(self, name):
        child = Atspi.Selection.get_selected_child(self[name], 0)
        return child and child.get_name()

    def shows(self, name):
        return is_in(self[name], Atspi.StateType.SHOWING)

    def texts(self):
        labels = (n for n in descendants(self.window) if n.get_role_name() == "label")
        return [label.get_name() for label in labels if is_in(label, Atspi.StateType.SHOWING)]

    def reset(self):
        self["Reset"].do_action(0)
        self["Reset to Factory Defaults"].do_action(0)

    def copy_as(self, language):
        self["Copy"].do_action(0)
        wait_for(lambda: find(application("inkfacet"), "Copy as " + language), "it").do_action(0)

    def choose(self, name, index):
        Atspi.Selection.select_child(self[name], index)

    def preview(self, width=None, height=None):
        """The finished preview; with a size, the part in its middle where the picture is."""
        time.sleep(0.3)
        wait_for(lambda: any(text.startswith("Ready") for text in self.texts()), "the preview")
        time.sleep(0.3)
        shot = screenshot(self["Preview"])
        if width is None:
            return shot
        left = int(np.ceil((shot.shape[1] - width) / 2))
        top = int(np.ceil((shot.shape[0] - height) / 2))
        return shot[top:top + height, left:left + width]

    def close(self, button):
        self[button].do_action(0)
        wait_until_finished()


def plug_in_is_running():
    """The tests run in a child of GIMP, and so does the plug-in, with or without a window."""
    search = ["pgrep", "--parent", str(os.getppid()), "--exact", "inkfacet"]
    return subprocess.run(search, stdout=subprocess.DEVNULL, check=False).returncode == 0


def wait_until_finished():
    wait_for(lambda: not application("inkfacet") and not plug_in_is_running(), "the plug-in's end")
    time.sleep(0.3)


def clipboard():
    return subprocess.check_output(["xclip", "-out", "-selection", "clipboard"], text=True)
