use crate::app::command::Command;
use crate::app::keymap::Key;
use crate::app::settings::Settings;
use crate::app::testing::TestApp;
use crate::features;
use crate::paint::screen::CharSize;

#[test]
fn the_palette_knows_everyday_words() {
    for (word, command) in [
        ("speed", Command::Faster),
        ("color", Command::NextTheme),
        ("grid", Command::Grid),
        ("trail", Command::NextLook),
        ("screensaver", features::keymap().named("screensaver").unwrap()),
    ] {
        TestApp::new("glider").keys(":").typing(word).shows(command.info().description);
    }
}

#[test]
fn the_palette_and_the_hints_run_commands_and_follow_the_bindings() {
    let mut keymap = features::keymap();
    keymap.bind(Command::StepForward, &[Key::parse("z").unwrap()]);
    let mut test = TestApp::with_keymap("glider", CharSize::new(80, 24), &Settings::default(), keymap);
    test.click_on("z step").keys("n z :").typing("step forw").keys("Enter").shows("Gen 3");
}
