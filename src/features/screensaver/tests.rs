use crate::app::message::Effect;
use crate::app::testing::TestApp;

impl TestApp {
    pub fn start_screensaver(&mut self, keeps_first_world: bool) -> &mut Self {
        let opening = keeps_first_world.then(|| self.world().try_clone().unwrap());
        self.app.run_only(super::Screensaver::new(self.context(), opening)).unwrap();
        self.wait(0)
    }
}

#[test]
fn the_screensaver_cuts_within_half_a_minute_and_changes_its_colours() {
    let mut test = TestApp::new("blinker");
    test.start_screensaver(false).shows("next scene");
    let (mut themes, mut since_cut, mut cuts) = (vec![test.context().view.appearance.theme.name], 0, 0);
    for _ in 0..180 {
        let theme = test.wait(1000).context().view.appearance.theme.name;
        since_cut = if themes.last() == Some(&theme) { since_cut + 1 } else { 0 };
        cuts += usize::from(since_cut == 0);
        themes.push(theme);
        assert!(since_cut <= 30 && !test.screen().contains("Gen "));
    }
    assert!(cuts >= 6, "{cuts}");
    assert!(matches!(test.keys("x").effects[..], [Effect::Quit]));
}

#[test]
fn the_screensaver_is_steered_and_leaves_the_world_as_it_was() {
    let mut test = TestApp::new("r-pentomino");
    let (before, theme) = (test.keys("n n").cells(), test.context().view.appearance.theme.name);
    test.keys("Z n").shows("Gosper glider gun").keys("+").shows("Speed 20/s").keys("t - n").wait(3000);
    assert!(test.app.is_show() && test.cells() != before);
    assert_eq!(test.keys("Z").shows("Gen 2").shows("paused").cells(), before);
    assert_eq!(test.context().view.appearance.theme.name, theme);
    test.keys("b").shows("Gen 1");
}

#[test]
fn the_screensaver_writes_the_time_and_rewinds_into_words() {
    let mut test = TestApp::new("empty");
    test.keys("Z n n n").shows("time of day");
    let time = test.wait(3000).cells().shape();
    assert!((1..=4).any(|scale| torus_life::font::write("12:34", scale).unwrap().shape() == time));
    assert_ne!(test.wait(2000).cells().shape(), time);
    assert_eq!(test.keys("n n n n").shows("backwards").generation(), 39);
    assert_eq!(test.wait(9000).generation(), 0);
}

#[test]
fn every_scene_keeps_the_screen_well_filled_from_start_to_end() {
    let mut test = TestApp::new("empty");
    test.keys("Z");
    for (index, scene) in super::PROGRAMME.iter().enumerate() {
        let theme = test.context().view.appearance.theme.name;
        assert!(index == 0 || theme == scene.theme, "{scene:?} was skipped");
        for _ in 0..2 {
            test.wait(scene.length().as_millis() as u64 * 2 / 5);
            let solid = test.dots(|shade| shade.is_solid()) as f64 / test.dots(|_| true) as f64;
            assert!((0.01..0.9).contains(&solid), "{scene:?} covers {solid}");
        }
        if test.context().view.appearance.theme.name == theme {
            test.keys("n");
        }
    }
}
