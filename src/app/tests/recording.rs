use std::fs::File;

use crate::app::testing::TestApp;

/// Records for a second after a slow answer to the prompt, and returns the delays in hundredths of a second.
fn delays_of_recording(test: &mut TestApp) -> Vec<u16> {
    test.keys("space o").wait(5000).typing("a.gif").keys("enter");
    assert_eq!(test.generation(), 0);
    test.wait(1000).keys("o");
    assert!(test.generation() > 5);
    let frames = gif::Decoder::new(File::open(test.folder.path().join("saved/a.gif")).unwrap()).unwrap();
    frames.into_iter().map(|frame| frame.unwrap().delay).collect()
}

#[test]
fn a_recording_starts_with_what_was_in_view_and_holds_it() {
    let delays = delays_of_recording(&mut TestApp::new("acorn"));
    assert_eq!(delays[0], 200);
    assert!(delays.len() > 5 && delays[1..].iter().all(|&delay| delay <= 10), "{delays:?}");
}

#[test]
fn a_recording_of_an_oscillator_does_not_stall() {
    assert_eq!(delays_of_recording(TestApp::new("pulsar").wait(1000))[0], 10);
}

#[test]
fn a_recording_holds_the_ending_and_gives_each_frame_its_own_time() {
    let mut test = TestApp::new("#C [[ STOP 2 ]] is the ending that this start was made for.\nb2o$2o$bo!");
    test.keys("space o").typing("a.gif").keys("enter").wait(3000).shows("the ending that you gave").keys("o");
    let frames = gif::Decoder::new(File::open(test.folder.path().join("saved/a.gif")).unwrap()).unwrap();
    let delays: Vec<_> = frames.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert!(matches!(delays[..], [200, 50..=60, 300]), "{delays:?}");
}
