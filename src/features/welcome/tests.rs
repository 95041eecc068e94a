use crossterm::event::MouseEventKind;

use crate::app::testing::TestApp;

#[test]
fn any_key_or_click_removes_the_card_and_still_does_its_job() {
    let welcomed = || {
        let mut test = TestApp::new("random");
        test.keys("Space").app.add_feature(super::Welcome::default());
        test.wait(500).mouse(MouseEventKind::Moved, 3, 3).shows("The Game of Life");
        test
    };
    let (mut pressed, mut clicked) = (welcomed(), welcomed());
    pressed.keys("c").shows("Pop 0");
    let before = clicked.cells();
    assert_eq!(clicked.click(40, 10).cells().differences(&before), 1);
    for test in [pressed, clicked] {
        assert!(!test.screen().contains("The Game of Life"));
        assert_eq!(test.state().preferences().welcomed, Some(true));
    }
}

#[test]
fn the_card_leaves_the_middle_free_explains_trails_and_fades_by_itself() {
    let mut test = TestApp::new("random");
    test.keys("Space").app.add_feature(super::Welcome::default());
    let screen = test.wait(5000).shows("the trail of").screen();
    assert!(screen.lines().nth(4).unwrap().contains('╰'), "{screen}");
    assert!(!test.wait(12_000).screen().contains("The Game of Life"));
    assert_eq!(test.state().preferences().welcomed, Some(true));
}
