//! What is kept and saved of a drawing.

use crate::app::testing::TestApp;
use crate::storage::read_pattern;

/// The populations of the drawings that are on the shelf after quitting, the oldest first.
fn shelf(test: &mut TestApp) -> Vec<u128> {
    test.finish();
    let drawings = test.state().recent_drawings().into_iter().rev();
    drawings.map(|drawing| read_pattern(&drawing.path, &Default::default()).unwrap().population()).collect()
}

fn saved_name(test: &TestApp) -> Option<String> {
    test.context().document.saved_world().unwrap().provenance.notes.name.clone()
}

#[test]
fn whatever_replaces_a_drawing_leaves_it_on_the_shelf_as_it_was_drawn() {
    for keys in ["c", "s", "1", "V Delete", "n n n c", "p Enter", "W 9 Enter y c"] {
        let mut test = TestApp::new("empty");
        test.drag((10, 5), (20, 5)).click(30, 9).keys(keys).keys("c").click(40, 10);
        let shelf = shelf(&mut test);
        assert_eq!((shelf.first(), shelf.last()), (Some(&7), Some(&1)), "{keys}");
    }
}

#[test]
fn the_strokes_of_one_drawing_take_one_place_and_looking_takes_none() {
    let mut test = TestApp::new("empty");
    test.click(10, 5).click(12, 5).keys("p Esc").click(14, 5).wait(31_000).click(16, 5).keys("n n b b");
    assert_eq!(shelf(&mut test), [4]);
    assert_eq!(shelf(TestApp::new("glider").keys("n s n 2 p Down Esc r c")), [0_u128; 0]);
}

#[test]
fn a_name_and_its_comments_last_only_as_long_as_the_pattern() {
    let mut gun = TestApp::new("gosper gun");
    gun.keys("V Delete").drag((10, 5), (14, 5));
    assert_eq!(*gun.context().document.saved_world().unwrap().provenance.notes, Default::default());

    let mut own = TestApp::new("#N Mine\n#C My words\nx = 3, y = 1\n3o!");
    assert_eq!(saved_name(own.click(2, 2).keys("V >").keys("Esc")).as_deref(), Some("Mine"));
    assert_eq!(saved_name(own.keys("V Delete").shows("its name and comments go")), None);
    assert_eq!(saved_name(own.keys("u")).as_deref(), Some("Mine"));
}

#[test]
fn a_name_that_is_a_file_name_is_suggested_as_it_is() {
    TestApp::new("#N a.rle\nx = 3, y = 1\n3o!").keys("Ctrl+S").shows(" a.rle").keys("Esc S").shows(" a.png");
}

#[test]
fn saving_offers_the_file_that_was_opened_unless_it_is_one_of_gollys() {
    for (path, offered) in
        [("/home/ada/mine.rle", " /home/ada/mine.rle"), ("/usr/share/golly/Patterns/a.rle", " glider.rle")]
    {
        let mut test = TestApp::new("glider");
        test.app.set_path(path.into(), None).unwrap();
        test.keys("Ctrl+S").shows(offered);
    }
}
