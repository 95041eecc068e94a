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

#[test]
fn a_word_and_enter_runs_what_people_mean_by_it() {
    for (word, shown) in [
        ("wrap", "what lies beyond"),
        ("export", "as PNG"),
        ("share", "as PNG"),
        ("name", "Type your words"),
        ("mirror", "2 ways"),
    ] {
        TestApp::new("glider").keys(":").typing(word).keys("Enter").shows(shown);
    }
}

#[test]
fn every_name_of_the_config_file_is_the_first_match_for_itself() {
    let mut test = TestApp::new("glider");
    for command in features::keymap().commands() {
        test.keys(":").typing(command.info().name).shows(command.info().sentence).keys("Esc");
    }
}

#[test]
fn only_what_applies_is_listed() {
    let listed = |keys| {
        let mut test = TestApp::new("glider");
        super::rows(test.keys(keys).context())
            .into_iter()
            .filter(|row| row.shown != super::Shown::WhenTyped)
            .map(|row| row.label)
            .collect::<Vec<_>>()
    };
    let fresh = listed("Esc");
    assert!(fresh.len() <= 60 && !fresh.contains(&"Cut".into()), "{fresh:?}");
    assert!(listed("V").contains(&"Cut".into()));
}
