use crate::app::testing::TestApp;

#[test]
fn the_name_and_comments_are_changed_added_and_removed_and_each_is_undone() {
    let mut test = TestApp::new("#N Old\n#C First\n#C Second\nx = 3, y = 1\n3o!");
    let notes = |test: &TestApp| {
        let notes = &test.context().document.history.provenance().notes;
        (notes.name.clone().unwrap(), notes.comments.join("|"))
    };
    test.keys("I e Enter")
        .typing("er")
        .keys("Enter Down Down Enter Ctrl+u Enter Down Enter")
        .typing("Third")
        .keys("Enter Esc");
    assert_eq!(notes(&test), ("Older".into(), "Second|Third".into()));
    assert_eq!(notes(test.keys("u u")), ("Older".into(), "First|Second".into()));
    assert!(test.keys("q").has_quit() && test.state().resume().unwrap().now.pattern.name() == Some("Older"));
}
