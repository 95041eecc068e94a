use crate::app::testing::TestApp;

#[test]
fn help_holds_the_world_still_and_tells_of_the_rule_in_force() {
    let mut test = TestApp::new("x = 3, y = 1, rule = B36/S23\n3o!");
    assert_eq!(test.keys("Space ?").wait(3000).shows("3 or 6").generation(), 0);
    assert!(test.keys("Esc").wait(1000).generation() > 5);
    assert!(!TestApp::sized("glider", 44, 16).keys("?").screen().contains('…'));
}

#[test]
fn three_pages_have_every_key_and_the_first_has_the_basics() {
    let mut test = TestApp::new("empty");
    test.keys("?").shows("page 1 of 3");
    for word in [
        "Draw",
        "erase",
        "Undo",
        "Play or pause",
        "Step",
        "start",
        "Clear",
        "pattern",
        "Help",
        "Quit",
        "Birth",
    ] {
        test.shows(word);
    }
    let pages = [test.screen(), test.keys("Right").screen(), test.keys("Right").screen()].concat();
    for command in test.context().keymap.commands() {
        let description = command.fold().map_or(command.info().description, |fold| fold.description);
        assert!(command.info().default_keys.is_empty() || pages.contains(description), "{description}");
    }
}
