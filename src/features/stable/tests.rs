use crate::app::testing::TestApp;
use crate::paint::Shade;

fn make_stable(test: &mut TestApp) -> &mut TestApp {
    test.keys(":").typing("stable").keys("Enter")
}

#[test]
fn an_offer_is_shown_in_another_colour_until_it_is_accepted() {
    let mut test = TestApp::new("3o!");
    let drawing = test.cells();
    make_stable(&mut test).shows("4 cells in the other colour");
    assert_eq!((test.dots(|shade| shade == Shade::Held), &test.cells()), (4, &drawing));

    let first = test.keys("Enter").cells();
    assert_eq!(test.dots(|shade| shade == Shade::Held), 0);
    assert_eq!(test.keys("n").cells(), first);
    make_stable(&mut test).shows("already");

    assert_eq!(test.keys("u").cells(), drawing);
    let second = make_stable(&mut test).click_on("another").click_on("accept").cells();
    assert!(second != first && test.keys("n").cells() == second);
}

#[test]
fn an_offer_goes_with_esc_and_with_any_change() {
    for key in ["Esc", "n"] {
        let mut test = TestApp::new("3o!");
        make_stable(&mut test).keys(key).shows("draw");
        assert_eq!((test.dots(|shade| shade == Shade::Held), test.cells().population()), (0, 3));
    }
}

#[test]
fn the_cells_that_are_to_blame_are_marked() {
    let mut test = TestApp::new("bo5bo$3o$bo!");
    make_stable(&mut test).shows("No still life");
    assert_eq!(test.dots(|shade| shade == Shade::Held), 5);
}
