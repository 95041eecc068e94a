//! Commands: what keys, hints, the palette and the config file can ask for.
//!
//! The app's own are in the table here. A feature declares its commands in its folder.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Time,
    Patterns,
    View,
    Edit,
    Pieces,
    Understand,
    Program,
}

impl Group {
    pub const ALL: [Self; 7] =
        [Self::Time, Self::Patterns, Self::Understand, Self::Edit, Self::Pieces, Self::View, Self::Program];

    pub fn title(self) -> &'static str {
        match self {
            Self::Time => "Time",
            Self::Patterns => "World",
            Self::View => "View",
            Self::Edit => "Edit",
            Self::Pieces => "Pieces",
            Self::Understand => "Understand",
            Self::Program => "Files and more",
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CommandInfo {
    /// Its name in the config file. Names are never changed.
    pub name: &'static str,
    /// The names of its default keys, separated by spaces.
    pub default_keys: &'static str,
    pub description: &'static str,
    /// Other words that people search the palette for.
    pub keywords: &'static [&'static str],
    pub group: Group,
    /// Which of the app's own commands a feature's follows in lists. `None` puts it at the head of its group.
    pub listed_after: Option<Command>,
    /// Whether it reads the world, and so must wait while that is being changed.
    pub reads_world: bool,
}

macro_rules! commands {
    ($($group:ident { $($command:ident $name:literal $keys:literal $description:literal $([$($keyword:literal),*])?,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command {
            $($($command,)*)*
            Feature(&'static CommandInfo),
        }

        const OWN_COMMANDS: &[Command] = &[$($(Command::$command,)*)*];

        impl Command {
            pub fn info(self) -> &'static CommandInfo {
                match self {
                    $($(Self::$command => &const { CommandInfo {
                        name: $name,
                        default_keys: $keys,
                        description: $description,
                        keywords: &[$($($keyword),*)?],
                        group: Group::$group,
                        listed_after: None,
                        reads_world: !matches!(Group::$group, Group::Time | Group::View),
                    } },)*)*
                    Self::Feature(info) => info,
                }
            }
        }
    };
}

commands! {
    Time {
        PlayPause       "play-pause"        "Space"          "Play or pause" ["run", "start", "stop"],
        StepForward     "step-forward"      "n"              "Step forward",
        StepBack        "step-back"         "b"              "Step back" ["rewind"],
        Faster          "faster"            "+ ="            "Faster" ["speed"],
        Slower          "slower"            "- _"            "Slower" ["speed"],
        Reset           "reset"             "r"              "Back to last edit or start" ["restart"],
        MakeStart       "make-start"        "0"              "Make this the start",
        PauseOnVerdict  "pause-on-verdict"  ""               "Pause on a verdict, or not",
    }
    Patterns {
        NewSoup         "new-soup"          "s 5"            "New random soup",
        Clear           "clear"             "c"              "Clear",
        Glider          "glider"            "1"              "Glider",
        Blinker         "blinker"           "2"              "Blinker",
        Toad            "toad"              "3"              "Toad",
        Beacon          "beacon"            "4"              "Beacon",
        OpenHeld        "open-held"         "N"              "Open a paste as a world",
        PreviousWorld   "previous-world"    "Tab"            "Flip to the world before",
        Envelope        "envelope"          ""               "Envelope on or off" ["history", "marks"],
    }
    Understand {
        Identify        "identify"          "i"              "Identify an object",
    }
    Edit {
        Toggle          "toggle"            "Enter"          "Toggle, stamp or move",
        Select          "select"            "v"              "Select",
        SelectAll       "select-all"        "V"              "Select all",
        Copy            "copy"              "y"              "Copy",
        Cut             "cut"               "d"              "Cut",
        Paste           "paste"             "P"              "Paste",
        Erase           "erase"             "Delete Backspace" "Erase the selection",
        Fill            "fill"              "*"              "Fill the selection at random",
        ClearOutside    "clear-outside"     "C"              "Clear outside the selection",
        Undo            "undo"              "u"              "Undo",
        Redo            "redo"              "U"              "Redo",
    }
    Pieces {
        RotateRight     "rotate-right"      ">"              "Rotate clockwise",
        RotateLeft      "rotate-left"       "<"              "Rotate anticlockwise",
        FlipAcross      "flip-left-right"   "x"              "Flip left to right",
        FlipDown        "flip-top-bottom"   "X"              "Flip top to bottom",
        NextPhase       "next-phase"        "."              "Advance it a phase",
        PreviousPhase   "previous-phase"    ","              "Take it back a phase",
        PickUp          "pick-up"           "O"              "Pick up an object",
        PasteMode       "paste-mode"        "M"              "Stamp as OR, XOR or copy",
        NudgeLeft       "nudge-left"        "Ctrl+Left Alt+Left" "Nudge left",
        NudgeDown       "nudge-down"        "Ctrl+Down Alt+Down" "Nudge down",
        NudgeUp         "nudge-up"          "Ctrl+Up Alt+Up" "Nudge up",
        NudgeRight      "nudge-right"       "Ctrl+Right Alt+Right" "Nudge right",
    }
    View {
        ZoomIn          "zoom-in"           "]"              "Zoom in",
        ZoomOut         "zoom-out"          "["              "Zoom out",
        Fit             "fit"               "f"              "Fit in the window",
        Follow          "follow"            "F"              "Follow the pattern",
        NextTheme       "next-theme"        "t"              "Next theme" ["color", "colour", "light", "dark"],
        NextLook        "next-look"         "T"              "Look: plain, age or trails" ["color", "colour", "trail", "trails"],
        Grid            "grid"              "#"              "Show or hide the grid",
        Coordinates     "coordinates"       ""               "Show or hide coordinates",
        Graphics        "graphics"          ""               "Pixels or characters" ["graphics", "images", "sixel", "kitty"],
        HideBars        "hide-bars"         "z"              "Hide or show the bars" ["full screen"],
        CursorLeft      "cursor-left"       "Left h"         "Cursor left",
        CursorDown      "cursor-down"       "Down j"         "Cursor down",
        CursorUp        "cursor-up"         "Up k"           "Cursor up",
        CursorRight     "cursor-right"      "Right l"        "Cursor right",
        PanLeft         "pan-left"          "Shift+Left H"   "Pan left",
        PanDown         "pan-down"          "Shift+Down J"   "Pan down",
        PanUp           "pan-up"            "Shift+Up K"     "Pan up",
        PanRight        "pan-right"         "Shift+Right L"  "Pan right",
    }
    Program {
        Save            "save"              "Ctrl+S"         "Save",
        Open            "open"              "Ctrl+O"         "Open",
        PreviousFile    "previous-file"     "{"              "Previous file in the folder",
        NextFile        "next-file"         "}"              "Next file in the folder",
        SavePicture     "save-picture"      "S"              "Save a picture (PNG)",
        Record          "record"            "o"              "Record a GIF, or stop",
        Cancel          "cancel"            "Esc"            "Close or cancel",
        Repaint         "repaint"           "Ctrl+L"         "Repaint the screen",
        Suspend         "suspend"           "Ctrl+Z"         "Suspend",
        Quit            "quit"              "q Ctrl+C"       "Quit" ["exit"],
    }
}

impl Command {
    /// Whether it must wait while the world is being changed.
    pub fn must_wait(self) -> bool {
        let is_for_terminal = matches!(self, Self::Cancel | Self::Repaint | Self::Suspend);
        self.info().reads_world && !is_for_terminal
    }
}

/// The app's own commands with those of the features, in the order in which they are listed.
pub(crate) fn in_listed_order(of_features: &[Command]) -> Vec<Command> {
    let mut all = Vec::new();
    for group in Group::ALL {
        let after = |own: Option<Command>| {
            of_features
                .iter()
                .filter(move |command| command.info().group == group && command.info().listed_after == own)
        };
        all.extend(after(None));
        for &own in OWN_COMMANDS.iter().filter(|own| own.info().group == group) {
            all.push(own);
            all.extend(after(Some(own)));
        }
    }
    all
}
