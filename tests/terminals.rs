//! The real program before a mock of each terminal in `docs/terminals.md`.

#![cfg(all(unix, feature = "cli"))]
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod support;

use std::collections::HashMap;
use std::time::Duration;

use support::eventually;
use support::terminal::{KITTY_ANSWERS, SIXEL_ANSWERS, Terminal};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Images {
    Kitty,
    Sixel,
    None,
}

/// What it reports once it is asked for the mouse in pixels.
#[derive(Clone, Copy, PartialEq)]
enum PixelMouse {
    From(u32),
    /// Two pixels to each of the points in which it gave the size of a character.
    Doubled,
    /// Its characters are a little wider than it said.
    Stretched,
    Characters,
}

struct Mock {
    name: &'static str,
    program: &'static str,
    /// Any size of a character is 8x18.
    answers: &'static str,
    mouse: PixelMouse,
    expected: Images,
}

#[rustfmt::skip]
const MOCKS: [Mock; 13] = [
    Mock { name: "kitty", program: "", answers: KITTY_ANSWERS, mouse: PixelMouse::From(0), expected: Images::Kitty },
    Mock { name: "xterm", program: "", answers: SIXEL_ANSWERS, mouse: PixelMouse::From(1), expected: Images::Sixel },
    Mock {
        name: "foot", program: "", mouse: PixelMouse::From(1), expected: Images::Sixel,
        answers: "\x1b[?1016;2$y\x1b[?2;0;4000;4000S\x1bP>|foot(1.13.1)\x1b\\\x1b[6;18;8t\x1b[?62;4;22c",
    },
    Mock {
        name: "Ghostty", program: "ghostty", mouse: PixelMouse::From(0), expected: Images::Kitty,
        answers: "\x1b_Gi=31;OK\x1b\\\x1b[?1016;2$y\x1bP>|ghostty 1.2.0\x1b\\\x1b[6;18;8t\x1b[?62;22c",
    },
    Mock {
        name: "WezTerm on Windows, over ssh", program: "", mouse: PixelMouse::Characters, expected: Images::Kitty,
        answers: "\x1b_Gi=31;OK\x1b\\\x1b[?1016;2$y\x1bP>|WezTerm 20240203-110809\x1b\\\x1b[6;18;8t\x1b[?65;4;6;18;22c",
    },
    Mock {
        name: "Konsole", program: "", mouse: PixelMouse::Characters, expected: Images::Kitty,
        answers: "\x1b_Gi=31;OK\x1b\\\x1bP>|Konsole 23.08.5\x1b\\\x1b[6;18;8t\x1b[?62;1;4c",
    },
    Mock {
        name: "iTerm2 3.6", program: "iTerm.app", mouse: PixelMouse::Doubled, expected: Images::Kitty,
        answers: "\x1b_Gi=31;OK\x1b\\\x1b[?1016;2$y\x1bP>|iTerm2 3.6.1\x1b\\\x1b[6;18;8t\x1b[?64;1;2;4;6;17;18;21;22c",
    },
    Mock {
        name: "iTerm2 3.4", program: "iTerm.app", mouse: PixelMouse::Doubled, expected: Images::None,
        answers: "\x1bP>|iTerm2 3.4.23\x1b\\\x1b[6;18;8t\x1b[?62;4c",
    },
    Mock {
        name: "VS Code with kitty's protocol", program: "vscode", mouse: PixelMouse::Stretched, expected: Images::Kitty,
        answers: "\x1b_Gi=31;OK\x1b\\\x1b[?1016;2$y\x1bP>|xterm.js(6.1.0)\x1b\\\x1b[6;18;8t\x1b[?62;4;9;22c",
    },
    Mock {
        name: "VS Code with sixel", program: "vscode", mouse: PixelMouse::Stretched, expected: Images::None,
        answers: "\x1b[?1016;2$y\x1b[6;18;8t\x1b[?62;4;9;22c",
    },
    Mock {
        name: "GNOME Terminal", program: "", mouse: PixelMouse::Characters, expected: Images::None,
        answers: "\x1bP>|VTE(7800)\x1b\\\x1b[?61;1;21;22;28c",
    },
    Mock {
        name: "Windows Terminal, in WSL", program: "", mouse: PixelMouse::Characters, expected: Images::Sixel,
        answers: "\x1b[?1016;0$y\x1b[6;18;8t\x1b[?61;4;6;7;14;21;22;23;24;28;32;42c",
    },
    TERMINAL_APP,
];

/// As over ssh, where no variable gives it away.
const TERMINAL_APP: Mock = Mock {
    name: "Terminal.app",
    program: "",
    answers: "\x1b]11;rgb:1e1e/1e1e/1e1e\x1b\\\x1b[?1;2c",
    mouse: PixelMouse::Characters,
    expected: Images::None,
};

impl Mock {
    fn open(&self, arguments: &str) -> (Terminal, tempfile::TempDir) {
        let home = tempfile::tempdir().unwrap();
        let script = format!("TERM_PROGRAM={} exec \"$PROGRAM\" {arguments}", self.program);
        let mut terminal = Terminal::answering(home.path(), &script, (80, 24), self.answers, Duration::ZERO);
        terminal.shows("Gen ");
        if self.expected != Images::None {
            assert!(eventually(|| images_in(&terminal) == self.expected), "{}", self.name);
        }
        (terminal, home)
    }

    /// Clicks the middle of a character.
    fn click(&self, terminal: &mut Terminal, column: u32, row: u32) {
        let (x, y) = (8 * column + 4, 18 * row + 9);
        let (x, y) = match self.mouse {
            _ if terminal.count("\x1b[?1016h") == 0 => (column + 1, row + 1),
            PixelMouse::From(first) => (x + first, y + first),
            PixelMouse::Doubled => (2 * x, 2 * y),
            PixelMouse::Stretched => (x * 21 / 20, y),
            PixelMouse::Characters => (column + 1, row + 1),
        };
        terminal.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
    }
}

fn images_in(terminal: &Terminal) -> Images {
    if terminal.count("\x1b_Ga=T") > 0 {
        Images::Kitty
    } else if terminal.count("\x1bP0;1q") > 0 {
        Images::Sixel
    } else {
        Images::None
    }
}

#[test]
fn each_terminal_gets_images_that_suit_it_and_a_click_lands_under_the_pointer() {
    for mock in &MOCKS {
        let (mut terminal, home) = mock.open("empty --paused");
        mock.click(&mut terminal, 10, 10);
        terminal.shows("Pop 1 ");
        mock.click(&mut terminal, 70, 10);
        terminal.shows("Pop 2 ").send("\x13two.rle\r").shows("Saved");
        // A cell is two characters wide.
        let saved = std::fs::read_to_string(home.path().join("two.rle")).unwrap();
        assert!(saved.contains("o29bo!"), "{}: {saved}", mock.name);
        assert_eq!(images_in(&terminal), mock.expected, "{}", mock.name);
        let has_pixel_mouse = terminal.count("\x1b[?1016h") > 0;
        assert_eq!(has_pixel_mouse, matches!(mock.mouse, PixelMouse::From(_)), "{}", mock.name);
    }
}

/// iTerm2 keeps one placement for each number, and a terminal with fractional characters must be told their count.
#[test]
fn every_image_has_a_placement_of_its_own_and_a_size_in_characters() {
    let (mut terminal, _home) = MOCKS[0].open("--paused --seed 1");
    terminal.send("g").shows("generation");
    let placements = || {
        let bytes = String::from_utf8_lossy(&terminal.received.lock().unwrap().bytes).into_owned();
        let mut images = HashMap::new();
        for (keys, _) in bytes.split("\x1b_Ga=T,").skip(1).filter_map(|command| command.split_once(';')) {
            let keys: HashMap<_, _> = keys.split(',').filter_map(|pair| pair.split_once('=')).collect();
            assert!(keys.contains_key("c") && keys.contains_key("r"), "{keys:?}");
            let earlier = images.insert(keys["p"].to_string(), keys["i"].to_string());
            assert!(earlier.is_none_or(|image| image == keys["i"]), "{keys:?}");
        }
        images.len()
    };
    assert!(eventually(|| placements() > 1));
}

#[test]
fn terminal_app_is_asked_nothing_that_it_would_print() {
    let (mut terminal, _home) = TERMINAL_APP.open("glider --paused");
    terminal.send("n").shows("Gen 1 ");
    for question in ["\x1b_G", "$p", "\x1b[?2;1;0S", "\x1b[>q", "\x1b[16t"] {
        assert_eq!(terminal.count(question), 0, "{question:?}");
    }
}

/// Option and an arrow is `ESC f` or `ESC b` there, and iTerm2 keeps every click but the plain one.
#[test]
fn a_mac_can_select_nudge_and_pick_up_with_plain_clicks_and_its_own_keys() {
    let (mut terminal, home) = TERMINAL_APP.open("empty --paused");
    terminal.click(10, 5).click(20, 5).shows("Pop 2 ");
    terminal.send("v\x1b[<0;19;5M\x1b[<32;24;8M\x1b[<0;24;8m");
    for keys in ["\x1bf", "\x1bf", "\x1bf", "\x1bb"] {
        terminal.send(keys);
    }
    terminal.send("\x13two.rle\r").shows("Saved");
    let saved = std::fs::read_to_string(home.path().join("two.rle")).unwrap();
    assert!(saved.contains("o6bo!"), "{saved}");
    terminal.send("\x1b[<35;11;6MO").shows("holding");
}

#[test]
fn over_ssh_a_copy_is_offered_to_the_terminal_and_not_claimed() {
    let (mut terminal, _home) = TERMINAL_APP.open("glider --paused");
    terminal.send("y").shows("Copied 5 cells for P, and asked the terminal");
    assert_eq!(terminal.count("\x1b]52;c;"), 1);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs xclip, and an X server of its own: run it under xvfb-run"]
fn copy_and_paste_go_through_a_real_x_server() {
    use std::process::{Command, Stdio};

    let home = tempfile::tempdir().unwrap();
    let [display, authority] = ["DISPLAY", "XAUTHORITY"].map(|name| std::env::var(name).unwrap());
    let script = format!(
        "unset SSH_CONNECTION; DISPLAY={display} XAUTHORITY={authority} exec \"$PROGRAM\" glider --paused"
    );
    let mut terminal = Terminal::running(home.path(), &script, 80, 24);
    terminal.shows("Gen ").send("y").shows("Copied 5 cells to the clipboard");
    let on_clipboard =
        || Command::new("xclip").args(["-selection", "clipboard", "-o"]).output().unwrap().stdout;
    let copied: torus_life::Pattern = String::from_utf8(on_clipboard()).unwrap().parse().unwrap();
    assert_eq!((copied.population(), terminal.count("\x1b]52")), (5, 0));

    let blinker = "#N From elsewhere\nx = 3, y = 1\n3o!";
    let file = home.path().join("blinker.rle");
    std::fs::write(&file, blinker).unwrap();
    let mut xclip = Command::new("xclip");
    xclip.args(["-selection", "clipboard", "-quiet"]).arg(file).stdout(Stdio::null()).stderr(Stdio::null());
    let mut owner = xclip.spawn().unwrap();
    assert!(eventually(|| on_clipboard() == blinker.as_bytes()));
    terminal.send("cP").shows("holding From elsewhere").send("\r").shows("Pop 3 ");
    owner.kill().unwrap();
    owner.wait().unwrap();
}
