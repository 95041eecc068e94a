use crate::app::testing::TestApp;

fn assemble(test: &mut TestApp) -> &mut TestApp {
    test.keys(":").typing("assemble").keys("Enter")
}

#[test]
fn the_run_pauses_on_the_blocks_with_all_of_them_in_view() {
    let mut test = TestApp::new("pulsar");
    let drawing = test.cells();
    assemble(&mut test).shows("96 gliders").shows("open");
    test.wait(25_000).shows("paused");
    assert_eq!(test.cells().population(), 4 * drawing.population());
    assert_eq!(test.cells().bounds().unwrap().width, 12 * 6 + 2);

    let last_view = test.context().view.camera.viewport();
    assert!(last_view.whole_cells().encloses(test.cells().bounds().unwrap()));
    assert_eq!(test.keys("u").shows("10/s").cells(), drawing);
}

#[test]
fn the_view_closes_in_with_the_fleet() {
    let mut test = TestApp::new("glider");
    let first_zoom = assemble(&mut test).context().view.camera.viewport().zoom;
    assert!(test.wait(25_000).context().view.camera.viewport().zoom < first_zoom);
}

#[test]
fn the_view_is_left_alone_once_the_user_has_moved_it() {
    let mut test = TestApp::new("glider");
    let chosen = assemble(&mut test).keys("[ [").context().view.camera.viewport();
    assert!(test.wait(20_000).context().view.camera.viewport() == chosen);
}

#[test]
fn another_rule_is_refused_and_nothing_changes() {
    let mut test = TestApp::new("x = 3, y = 1, rule = B36/S23\n3o!");
    assemble(&mut test).shows("needs the rule Life").has_shape("OOO");
}
