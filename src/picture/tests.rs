use proptest::prelude::*;
use proptest::sample::Index;
use torus_life::catalog;

use super::samples::{BLACK, Sample, WHITE};
use super::*;
use crate::app::testing::{picture as cells_of_rows, seeded};

const GLIDER: &str = ".O./..O/OOO";

fn read(bytes: &[u8]) -> Result<Picture> {
    Picture::read(PictureFormat::of(bytes).ok_or(anyhow::anyhow!("no picture"))?, bytes)
}

fn usual_cells(bytes: &[u8]) -> Cells {
    let picture = read(bytes).unwrap();
    picture.cells(picture.usual_treatment(DEFAULT_ROOM))
}

fn refusal(bytes: &[u8]) -> String {
    read(bytes).err().unwrap().to_string()
}

fn built_in(name: &str) -> Cells {
    catalog::find(name).unwrap().pattern.cells().collect::<Cells>().shape()
}

#[test]
fn pixel_art_comes_in_cell_for_cell_at_any_whole_enlargement() {
    for name in ["glider", "block", "beacon", "blinker", "pulsar", "Gosper glider gun"] {
        let cells = built_in(name);
        for scale in [1, 2, 3, 5, 8, 13] {
            for (ink, ground) in [(BLACK, WHITE), (WHITE, BLACK)] {
                let sample = Sample::of_cells(&cells, scale, ink, ground);
                for bytes in [sample.png(), sample.gif(), sample.jpeg()] {
                    let format = PictureFormat::of(&bytes).unwrap();
                    assert_eq!(
                        usual_cells(&bytes),
                        cells.moved(Point::new(1, 1)),
                        "{name} x{scale} as {format}"
                    );
                }
            }
        }
    }
}

#[test]
fn any_two_colours_will_do_and_transparency_is_dead() {
    let glider = cells_of_rows(GLIDER);
    let clear = [0; 4];
    let equally_light = ([255, 0, 0, 255], [0, 130, 0, 255]);
    for (ink, ground) in [equally_light, ([1, 0, 0, 255], BLACK), (BLACK, clear), (WHITE, clear)] {
        let sample = Sample::of_cells(&glider, 4, ink, ground);
        assert_eq!(usual_cells(&sample.png()).shape(), glider, "{ink:?} on {ground:?}");
        assert_eq!(usual_cells(&sample.gif()).shape(), glider, "{ink:?} on {ground:?}");
    }

    // Without a margin, the five cells are the commoner colour.
    let tight = |ground| {
        Sample::new(3, 3, |x, y| if glider.get(Point::new(x as i64, y as i64)) == 0 { ground } else { BLACK })
    };
    assert_eq!(usual_cells(&tight(WHITE).png()), cells_of_rows("O.O/OO."));
    assert_eq!(usual_cells(&tight(clear).png()), glider);
}

#[test]
fn grid_lines_and_an_uneven_crop_do_not_hide_the_cells() {
    let pulsar = built_in("pulsar");
    let art = Sample::of_cells(&pulsar, 10, BLACK, WHITE);
    let pixel = |x: usize, y: usize| art.pixels[y * art.width + x];
    let is_line = |x: usize, y: usize| x.is_multiple_of(10) || y.is_multiple_of(10);
    let lined = Sample::new(150, 150, |x, y| if is_line(x, y) { [200, 200, 200, 255] } else { pixel(x, y) });
    let cropped = Sample::new(143, 141, |x, y| pixel(x + 3, y + 6));
    for sample in [lined, cropped] {
        assert_eq!(usual_cells(&sample.png()).shape(), pulsar);
        assert_eq!(usual_cells(&sample.jpeg()).shape(), pulsar);
    }
}

#[test]
fn a_jpeg_may_have_any_sampling_and_padding_among_its_headers() {
    use jpeg_encoder::SamplingFactor::{F_1_1, F_1_2, F_2_1, F_2_2, F_4_1};

    let glider = cells_of_rows(GLIDER);
    let sample = Sample::of_cells(&glider, 7, BLACK, WHITE);
    for sampling in [F_1_1, F_1_2, F_2_1, F_2_2, F_4_1] {
        let mut bytes = sample.jpeg_with(|encoder| encoder.set_sampling_factor(sampling));
        assert_eq!(usual_cells(&bytes).shape(), glider, "{sampling:?}");
        let tables = bytes.windows(2).position(|marker| marker == b"\xff\xdb").unwrap();
        bytes.splice(tables..tables, [0; 8]);
        assert_eq!(usual_cells(&bytes).shape(), glider, "{sampling:?}, padded");
    }
}

#[test]
fn inverting_swaps_every_cell_of_the_frame() {
    let picture = read(&Sample::of_cells(&cells_of_rows(GLIDER), 3, BLACK, WHITE).png()).unwrap();
    let inverted = Treatment { is_inverted: true, ..picture.usual_treatment(DEFAULT_ROOM) };
    assert_eq!(picture.cells(inverted), cells_of_rows("OOOOO/OO.OO/OOO.O/O...O/OOOOO"));
}

#[test]
fn pixel_art_is_shrunk_only_for_a_world_that_its_cells_do_not_fit() {
    let picture = read(&Sample::of_cells(&built_in("pulsar"), 2, BLACK, WHITE).png()).unwrap();
    assert_eq!(picture.treatment_for_world(Size::new(13, 13)).room, None);
    assert_eq!(picture.treatment_for_world(Size::new(12, 13)).room, Some(Size::new(12, 13)));
}

#[test]
fn a_photograph_keeps_its_aspect_and_is_as_dense_as_it_is_light() {
    let sample = Sample::of_light(300, 200);
    for bytes in [sample.png(), sample.jpeg(), sample.jpeg_with(|encoder| encoder.set_progressive(true))] {
        let picture = read(&bytes).unwrap();
        assert_eq!(picture.kind, PictureKind::Photograph);
        assert_eq!(picture.size_in(Some(Size::new(600, 600))), Size::new(600, 400));
        let treatment = picture.usual_treatment(Size::new(90, 90));
        assert_eq!(picture.size_in(treatment.room), Size::new(90, 60));

        let cells = picture.cells(treatment);
        let thirds = [0, 30, 60].map(|x| cells.clipped(Rect::from_ranges(x..x + 30, 0..60)).population());
        assert!(0 < thirds[0] && 2 * thirds[0] < thirds[1] && thirds[1] < thirds[2], "{thirds:?}");
        let stricter = picture.cells(Treatment { threshold: Threshold::from_percent(70), ..treatment });
        assert!(stricter.population() < cells.population());
    }
}

#[test]
fn a_smooth_shape_on_paper_is_a_drawing_and_is_shrunk_without_dither() {
    let disc = Sample::new(400, 400, |x, y| {
        let level = (64.0 * ((x as f64 - 200.0).hypot(y as f64 - 200.0) - 100.0)) as u8;
        [level, level, level, 255]
    });
    let picture = read(&disc.png()).unwrap();
    assert_eq!(picture.kind, PictureKind::Drawing);
    let cells = picture.cells(picture.usual_treatment(Size::new(40, 40)));
    assert_eq!(cells.clipped(Rect::from_ranges(14..26, 14..26)).population(), 12 * 12);
    assert!((300..360).contains(&cells.population()), "{}", cells.population());
}

#[test]
fn every_exif_orientation_is_turned_upright() {
    let stored = Sample::of_cells(&cells_of_rows("OOO/O.."), 8, BLACK, WHITE);
    let upright =
        ["OOO/O..", "OOO/..O", "..O/OOO", "O../OOO", "OO/O./O.", "OO/.O/.O", ".O/.O/OO", "O./O./OO"];
    for (number, rows) in (1..).zip(upright) {
        // A TIFF header, and a directory whose one entry is the orientation.
        let mut exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".to_vec();
        exif.extend([number, 0, 0, 0, 0, 0, 0]);
        let bytes = stored.jpeg_with(|encoder| encoder.add_app_segment(1, exif).unwrap());
        assert_eq!(usual_cells(&bytes).shape(), cells_of_rows(rows), "orientation {number}");
    }
}

#[test]
fn a_picture_of_one_colour_is_empty_and_says_so() {
    let picture = read(&Sample::new(20, 20, |_, _| WHITE).png()).unwrap();
    let pattern = picture.pattern(picture.usual_treatment(DEFAULT_ROOM));
    assert_eq!(pattern.population(), 0);
    assert_eq!(pattern.warnings().collect::<Vec<_>>(), ["the picture is all of one colour"]);
}

#[test]
fn a_file_that_ends_early_is_refused() {
    let sample = Sample::of_cells(&built_in("Gosper glider gun"), 7, BLACK, WHITE);
    for bytes in [sample.png(), sample.gif(), sample.jpeg()] {
        for length in [12, bytes.len() / 2, bytes.len() * 9 / 10] {
            let message = refusal(&bytes[..length]);
            assert!(message.contains("picture is cut short"), "{length} of {}: {message}", bytes.len());
        }
    }
    let mut damaged = sample.png();
    damaged[17] ^= 1;
    assert!(refusal(&damaged).starts_with("the PNG picture is damaged: CRC"));
}

#[test]
fn a_huge_declared_size_is_refused_before_any_pixel_is_read() {
    let mut png = Vec::new();
    drop(png::Encoder::new(&mut png, 1_000_000, 20).write_header().unwrap());
    assert!(refusal(&png).starts_with("too large: the picture has 1000000x20 pixels"));

    let sample = Sample::of_cells(&cells_of_rows(GLIDER), 1, BLACK, WHITE);
    let mut gif = sample.gif();
    gif[6..10].fill(0xff);
    assert!(refusal(&gif).starts_with("too large: the picture has 65535x65535 pixels"));

    let mut jpeg = sample.jpeg();
    let size = jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap() + 5;
    jpeg[size..size + 4].fill(0x70);
    assert!(refusal(&jpeg).starts_with("too large: the picture has 28784x28784 pixels"));
    jpeg[size..size + 4].fill(0x1f);
    assert!(refusal(&jpeg).contains("cut short"));
}

#[test]
fn other_formats_are_named_and_text_is_no_picture() {
    for (start, name) in [
        (&b"RIFF\x24\0\0\0WEBPVP8 "[..], "WebP"),
        (b"BM\x46\0\0\0\0\0\0\0\x36\0", "BMP"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"II*\0\x08\0\0\0", "TIFF"),
    ] {
        assert_eq!(refusal(start), format!("{name} pictures cannot be read; save it as PNG, GIF or JPEG"));
    }
    for text in ["BMW logo\n.O.\n", "GIF of a glider\nbo$2bo$3o!", ""] {
        assert_eq!(PictureFormat::of(text.as_bytes()), None);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damage_gives_a_message_or_cells_within_the_frame(
        format in 0..3_usize,
        damage in prop::collection::vec((any::<Index>(), any::<u8>()), 1..6),
    ) {
        let sample = Sample::of_cells(&cells_of_rows(GLIDER), 6, BLACK, WHITE);
        let mut bytes = [Sample::png, Sample::gif, Sample::jpeg][format](&sample);
        for (place, value) in damage {
            *place.get_mut(&mut bytes) = value;
        }
        match read(&bytes) {
            Ok(picture) => {
                let treatment = picture.usual_treatment(Size::new(40, 40));
                let frame = Rect::of_size(picture.size_in(treatment.room));
                prop_assert!(picture.cells(treatment).bounds().is_none_or(|cells| frame.encloses(cells)));
            }
            Err(error) => prop_assert!(error.to_string().contains("picture") || error.to_string().contains("JPEG")),
        }
    }
}
