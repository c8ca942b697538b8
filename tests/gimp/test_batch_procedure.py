import pytest
from gi.repository import Gimp
from host import PREFIX, Refused, assert_same_bytes, evaluate, gfile, run
from operations import apply
from pictures import read, sample, write

PHOTO = sample()[100:200, 200:350]


def test_a_script_runs_a_batch(tmp_path):
    write(tmp_path / "a.png", PHOTO)
    evaluate("plug-in-script-fu-eval",
             f'({PREFIX}batch #:run-mode RUN-NONINTERACTIVE #:filter "sobel"'
             f' #:settings \'("gain=4") #:files \'("{tmp_path}") #:output "{tmp_path}/out")')
    assert_same_bytes(read(tmp_path / "out/a.png"), apply("sobel", PHOTO, gain=4))
    assert not Gimp.get_images()


def test_a_wrong_filter_is_named(tmp_path):
    with pytest.raises(Refused, match="no filter “cany”"):
        run("batch", filter="cany", output=gfile(tmp_path))
