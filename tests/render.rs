//! The frames, pixels and timing that `render` makes, through the real program.

#![cfg(feature = "cli")]

mod support;

use std::fs;

use support::{output_of, program};

#[test]
fn a_gif_is_never_faster_than_browsers_play_it() {
    let folder = tempfile::tempdir().unwrap();
    let output = program("render blinker -g 1 --delay 10 -o a.gif").current_dir(&folder).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("raised to 20"));
    let mut gif = gif::Decoder::new(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!(gif.read_next_frame().unwrap().unwrap().delay, 2);
}

#[test]
fn render_makes_the_frames_and_pixels_that_were_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    output_of(
        program("render glider -g 8 --step 2 --delay 50 --cell-size 3 --region -1,-1,9x7 -o a.gif")
            .current_dir(&folder),
    );
    let mut gif = gif::Decoder::new(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    let frames: Vec<_> = std::iter::from_fn(|| {
        gif.read_next_frame().unwrap().map(|frame| (frame.width, frame.height, frame.delay))
    })
    .collect();
    assert_eq!(frames, [200, 5, 5, 5, 5].map(|delay| (27, 21, delay)));
    output_of(program("render block --cell-size 1 --theme paper -o a.png").current_dir(&folder));
    let mut png = png::Decoder::new(std::io::Cursor::new(fs::read(folder.path().join("a.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = [0; 36];
    png.next_frame(&mut pixels).unwrap();
    assert_eq!((0..36).filter(|&pixel| pixels[pixel] != pixels[0]).collect::<Vec<_>>(), [14, 15, 20, 21]);
}

#[test]
fn a_gif_of_a_repeating_pattern_loops_without_a_jump() {
    let folder = tempfile::tempdir().unwrap();
    let frames = |arguments: &str| -> Vec<Vec<u8>> {
        output_of(program(&format!("render {arguments} --cell-size 1 -o a.gif")).current_dir(&folder));
        let mut gif = gif::Decoder::new(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
        std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.buffer.to_vec())).collect()
    };
    let two_laps = frames("queen-bee-shuttle -g 59");
    assert!(two_laps[..30] == two_laps[30..]);
    assert_eq!(frames("pulsar").len() % 3, 0);
}
