use torus_life::Point;

use crate::app::testing::TestApp;
use crate::paint::Zoom;

fn glider_with(script: &str) -> TestApp {
    TestApp::new(&format!("x = 3, y = 3\nbo$2bo$3o!\n#C [[ {script} ]]"))
}

#[test]
fn the_view_and_the_speed_are_taken_until_another_pattern_opens() {
    let mut test = glider_with("ZOOM 3 X 30 Y -10 GPS 5 STEP 8");
    let viewport = test.shows("40/s").context().view.camera.viewport();
    assert_eq!((viewport.centre, viewport.zoom), (Point::new(31, -9), Zoom::BRAILLE));
    assert!(!test.screen().contains("not followed"));
    test.keys("2").shows("10/s");
}

#[test]
fn playing_stops_or_starts_again_where_the_script_says() {
    let mut test = glider_with("STOP 7 GPS 60");
    assert_eq!(test.keys("Space").wait(1000).shows("script stops here").generation(), 7);
    assert!(test.keys("Space").wait(1000).generation() > 50);

    let mut test = glider_with("LOOP 4");
    let generations: Vec<_> = (0..20)
        .map(|step| if step == 0 { test.keys("Space") } else { &mut test }.wait(100).generation())
        .collect();
    assert!(
        generations.iter().all(|&generation| generation < 4) && generations[10..].contains(&3),
        "{generations:?}"
    );
}

#[test]
fn other_commands_are_named_once() {
    let mut test = glider_with("THEME 6 PASTE 3o! 0 0");
    test.shows("not followed: PASTE, THEME").shows("PASTE changes");
    assert!(!test.keys("2 Tab").screen().contains("not followed"));
}
