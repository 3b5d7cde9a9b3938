import cv2
import numpy as np
import pytest
from PIL import Image

from rerack_core.errors import InputError
from rerack_skills.vision.pictures import load_picture


def turned(grey, path):
    exif = Image.Exif()
    exif[0x0112] = 6  # "turn me clockwise"
    Image.fromarray(np.rot90(grey)).save(path, exif=exif)


def ink_on_nothing(grey, path):
    alpha = np.where(grey < 100, 255, 0).astype(np.uint8)
    Image.fromarray(np.dstack([0 * grey] * 3 + [alpha])).save(path)


def in_mode(mode):
    return lambda grey, path: Image.fromarray(grey).convert(mode).save(path)


def in_bits(bits):
    return lambda grey, path: Image.fromarray(grey.astype(np.uint16) << (bits - 8)).save(path)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("grey.png", in_mode("L")),
        ("palette.gif", in_mode("P")),
        ("PHOTO.JPG", in_mode("RGB")),
        ("print.jpg", in_mode("CMYK")),
        ("phone.jpg", turned),
        ("alpha.png", ink_on_nothing),
        ("deep.png", in_bits(16)),
        ("sensor.tiff", in_bits(12)),
    ],
)
def test_every_kind_of_picture_reads_alike(detect, sign, tmp_path, name, save):
    image, ink = sign("6")
    save(image[..., 0], tmp_path / name)
    [found] = detect(load_picture(tmp_path / name))
    assert found.label == "6"
    assert found.box == pytest.approx(ink, abs=3)


@pytest.mark.parametrize(("kept", "complaint"), [(0, "not a picture"), (600, "damaged")])
def test_a_broken_file_is_explained(sign, tmp_path, kept, complaint):
    file = tmp_path / "frame.png"
    Image.fromarray(sign("6")[0]).save(file)
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(InputError, match=f"frame.png: .*{complaint}"):
        load_picture(file)


@pytest.mark.parametrize("side", [8001, 10_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header_alone(tmp_path, side):
    file = tmp_path / "huge.pgm"
    file.write_text(f"P5 {side} {side} 255\n")
    with pytest.raises(InputError, match="limit of 64,000,000 pixels"):
        load_picture(file)


@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
@pytest.mark.parametrize("name", ["deep.png", "deep.tiff", "deep.ppm", "alpha.png"])
def test_colour_is_read_however_many_of_16_bits_it_fills(detect, sign, tmp_path, bits, name):
    if name == "deep.ppm":
        pytest.importorskip("PIL", "9.1", reason="an older Pillow refuses a PPM of 16-bit colour")
    image, _ = sign("6")
    image[300:400, 20:60] = (200, 10, 10)
    stored = np.dstack([image[..., ::-1], *[np.full_like(image[..., 0], 255)] * ("alpha" in name)])
    cv2.imwrite(str(tmp_path / name), stored.astype(np.uint16) << (bits - 8))
    loaded = load_picture(tmp_path / name)
    assert {found.label for found in detect(loaded)} == {"6", "red"}
    assert abs(loaded.astype(int) - image).max() <= 1


def test_a_dark_picture_of_8_bits_stays_dark(tmp_path):
    Image.new("RGB", (8, 8), (9, 3, 1)).save(tmp_path / "dark.png")
    assert load_picture(tmp_path / "dark.png")[0, 0].tolist() == [9, 3, 1]
