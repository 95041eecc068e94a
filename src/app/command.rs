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

/// What there must be for the palette to list a command. Typing finds it in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Needs {
    Nothing,
    /// It has a better place than the list, such as a key that everyone knows or the strip of tools.
    Typing,
    Selection,
    Held,
    /// A selection, or a pattern that is held.
    Piece,
    /// A pattern that is held, or was.
    Pasted,
    /// A generation after the first.
    Past,
    EarlierWorld,
    /// A rule with more than two states.
    States,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CommandInfo {
    /// Its name in the config file. Names are never changed.
    pub name: &'static str,
    /// The names of its default keys, separated by spaces.
    pub default_keys: &'static str,
    /// Its few words in help and the palette.
    pub description: &'static str,
    /// What it does, for someone who has never used it.
    pub sentence: &'static str,
    /// Other words that people search the palette for.
    pub keywords: &'static [&'static str],
    pub needs: Needs,
    pub group: Group,
    /// Which of the app's own commands a feature's follows in lists. `None` puts it at the head of its group.
    pub listed_after: Option<Command>,
    /// Whether it reads the world, and so must wait while that is being changed.
    pub reads_world: bool,
}

macro_rules! commands {
    ($($group:ident { $($command:ident $name:literal $keys:literal $description:literal
        $sentence:literal $needs:ident [$($keyword:literal),*],)* })*) => {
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
                        sentence: $sentence,
                        keywords: &[$($keyword),*],
                        needs: Needs::$needs,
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

// Each has its name, keys and description; then its sentence, what it needs, and its keywords.
commands! {
    Time {
        PlayPause "play-pause" "Space" "Play or pause"
            "Starts the world, or holds it still." Nothing ["run", "start", "stop", "resume", "animate"],
        StepForward "step-forward" "n" "Step forward"
            "Makes one generation, and pauses." Nothing ["next", "tick", "advance"],
        StepBack "step-back" "b" "Step back"
            "Goes back by one generation." Nothing ["rewind", "previous"],
        Faster "faster" "+ =" "Faster"
            "More generations a second." Nothing ["speed", "quicker"],
        Slower "slower" "- _" "Slower"
            "Fewer generations a second, down to one in four seconds." Nothing ["speed"],
        Reset "reset" "r" "Reset to last edit or start"
            "Returns to your last edit, and then to the start." Nothing ["restart", "again", "beginning"],
        MakeStart "make-start" "0" "Make this the start"
            "Calls this generation 0, so that reset comes back here." Past ["zero"],
        PauseOnVerdict "pause-on-verdict" "" "Pause when settled, or not"
            "Pauses by itself where a run dies, settles or repeats." Nothing ["settle", "auto"],
    }
    Patterns {
        NewSoup "new-soup" "s 5" "New random soup"
            "Fills a new world with cells at random." Nothing ["random", "noise", "shuffle"],
        Clear "clear" "c" "Clear"
            "Empties the world. Undo brings it back." Nothing ["blank", "new", "empty", "wipe"],
        Glider "glider" "1" "Glider"
            "Opens the smallest spaceship." Typing [],
        Blinker "blinker" "2" "Blinker"
            "Opens the smallest oscillator." Typing [],
        Toad "toad" "3" "Toad"
            "Opens an oscillator of six cells." Typing [],
        Beacon "beacon" "4" "Beacon"
            "Opens two blocks that blink at their corners." Typing [],
        OpenHeld "open-held" "N" "Open a paste as a world"
            "Gives the pattern that you hold a world of its own." Pasted [],
        PreviousWorld "previous-world" "Tab" "Flip to the world before"
            "Swaps this world with the one that it replaced." EarlierWorld ["switch", "swap"],
        Envelope "envelope" "" "Envelope on or off"
            "Marks every cell that has ever been alive." Nothing ["history", "marks"],
    }
    Understand {
        Identify "identify" "i" "Identify an object"
            "Names the object at the cursor." Nothing ["what", "recognize", "recognise"],
    }
    Edit {
        Toggle "toggle" "Enter" "Toggle, stamp or move"
            "Does at the cursor what a click would do." Nothing ["cell", "put"],
        Select "select" "v" "Select"
            "Marks a box of cells, by dragging or with the arrows." Nothing ["region", "area"],
        SelectAll "select-all" "V" "Select all"
            "Selects every live cell." Nothing ["everything"],
        Copy "copy" "y" "Copy"
            "Copies the selection, or the world, as text for a forum." Nothing ["rle", "clipboard"],
        Cut "cut" "d" "Cut"
            "Copies the selection, and erases it." Selection [],
        Paste "paste" "P" "Paste"
            "Holds what was copied, here or in another program." Nothing ["clipboard"],
        Erase "erase" "Delete Backspace" "Erase the selection"
            "Kills the selected cells." Selection ["delete", "remove"],
        Fill "fill" "*" "Fill the selection at random"
            "Puts a random soup in the selection." Selection [],
        ClearOutside "clear-outside" "C" "Clear outside the selection"
            "Keeps only the selected cells." Selection ["crop"],
        Undo "undo" "u" "Undo"
            "Takes back the last change." Nothing ["oops", "revert"],
        Redo "redo" "U" "Redo"
            "Makes the change again that was undone." Nothing [],
    }
    Pieces {
        RotateRight "rotate-right" ">" "Rotate clockwise"
            "Turns it by a quarter, clockwise." Piece ["turn"],
        RotateLeft "rotate-left" "<" "Rotate anticlockwise"
            "Turns it by a quarter, anticlockwise." Piece ["turn"],
        FlipAcross "flip-left-right" "x" "Flip left to right"
            "Swaps its left and its right." Piece ["reflect"],
        FlipDown "flip-top-bottom" "X" "Flip top to bottom"
            "Swaps its top and its bottom." Piece ["reflect"],
        NextPhase "next-phase" "." "Advance it a phase"
            "Runs it by itself for a generation." Piece [],
        PreviousPhase "previous-phase" "," "Take it back a phase"
            "Puts it back by a generation." Piece [],
        PickUp "pick-up" "O" "Pick up an object"
            "Lifts the object at the cursor, to move it." Nothing ["move", "grab"],
        PasteMode "paste-mode" "M" "Stamp as OR, XOR or copy"
            "Chooses what a stamp does to the cells under it." Held [],
        NudgeLeft "nudge-left" "Ctrl+Left Alt+Left Alt+b" "Nudge left"
            "Moves it left by one cell." Piece [],
        NudgeDown "nudge-down" "Ctrl+Down Alt+Down" "Nudge down"
            "Moves it down by one cell." Piece [],
        NudgeUp "nudge-up" "Ctrl+Up Alt+Up" "Nudge up"
            "Moves it up by one cell." Piece [],
        NudgeRight "nudge-right" "Ctrl+Right Alt+Right Alt+f" "Nudge right"
            "Moves it right by one cell." Piece [],
    }
    View {
        ZoomIn "zoom-in" "]" "Zoom in"
            "Shows the pattern larger." Nothing ["bigger", "closer", "magnify"],
        ZoomOut "zoom-out" "[" "Zoom out"
            "Shows more of the world." Nothing ["smaller", "further"],
        Fit "fit" "f" "Fit in the window"
            "Fills the window with the pattern, then with the world." Nothing ["centre", "center", "find"],
        Follow "follow" "F" "Follow the pattern"
            "Keeps a moving pattern in view." Nothing ["track", "camera"],
        NextTheme "next-theme" "t" "Next theme"
            "Changes the colours." Nothing ["color", "colour", "light", "dark"],
        NextLook "next-look" "T" "Look: plain, age or trails"
            "Chooses whether cells show their age and leave trails." Nothing ["color", "colour", "trail", "trails"],
        Grid "grid" "#" "Show or hide the grid"
            "Shows where the cells are, or stops doing so." Nothing ["lines"],
        Coordinates "coordinates" "" "Show or hide coordinates"
            "Shows where the cursor is." Nothing ["position"],
        Graphics "graphics" "" "Pixels or characters"
            "Draws with real pixels, where the terminal can." Nothing ["images", "sixel", "kitty"],
        HideBars "hide-bars" "z" "Hide or show the bars"
            "Gives the world the whole window." Nothing ["full screen", "zen", "present"],
        CursorLeft "cursor-left" "Left h" "Cursor left"
            "Moves the cursor left." Nothing [],
        CursorDown "cursor-down" "Down j" "Cursor down"
            "Moves the cursor down." Nothing [],
        CursorUp "cursor-up" "Up k" "Cursor up"
            "Moves the cursor up." Nothing [],
        CursorRight "cursor-right" "Right l" "Cursor right"
            "Moves the cursor right." Nothing [],
        PanLeft "pan-left" "Shift+Left H" "Pan left"
            "Moves the view left." Nothing ["scroll"],
        PanDown "pan-down" "Shift+Down J" "Pan down"
            "Moves the view down." Nothing ["scroll"],
        PanUp "pan-up" "Shift+Up K" "Pan up"
            "Moves the view up." Nothing ["scroll"],
        PanRight "pan-right" "Shift+Right L" "Pan right"
            "Moves the view right." Nothing ["scroll"],
    }
    Program {
        Save "save" "Ctrl+S" "Save"
            "Writes the pattern to a file that Golly can open too." Nothing ["write", "file"],
        Open "open" "Ctrl+O" "Open"
            "Reads a pattern file, or a picture." Nothing ["load", "import", "file", "photo"],
        PreviousFile "previous-file" "{" "Previous pattern or file"
            "Opens the previous pattern of the file or folder." Nothing ["browse"],
        NextFile "next-file" "}" "Next pattern or file"
            "Opens the next pattern of the file or folder." Nothing ["browse"],
        SavePicture "save-picture" "S" "Save a picture (PNG)"
            "Saves what is in view as a picture." Nothing ["export", "share", "screenshot", "image"],
        Record "record" "o" "Record a GIF, or stop"
            "Records what is in view as an animation." Nothing ["export", "share", "video", "movie", "animation", "greeting", "render"],
        Cancel "cancel" "Esc" "Close or cancel"
            "Backs out of whatever was begun last." Typing ["escape"],
        Repaint "repaint" "Ctrl+L" "Repaint the screen"
            "Draws the whole screen again." Typing ["redraw", "refresh"],
        Suspend "suspend" "Ctrl+Z" "Suspend"
            "Goes to the shell, where `fg` brings this back." Nothing ["background"],
        Quit "quit" "q Ctrl+C" "Quit"
            "Leaves, and keeps the world for --resume." Nothing ["exit", "bye"],
    }
}

/// Commands that differ only in direction or in kind, and so share a row in lists. Choosing the row runs the first.
pub(crate) struct Fold {
    pub commands: &'static [Command],
    pub description: &'static str,
}

const FOLDS: [Fold; 11] = {
    use Command as C;
    [
        Fold { commands: &[C::Faster, C::Slower], description: "Faster, slower" },
        Fold {
            commands: &[C::Glider, C::Blinker, C::Toad, C::Beacon],
            description: "Glider, blinker, toad, beacon",
        },
        Fold { commands: &[C::Undo, C::Redo], description: "Undo, redo" },
        Fold { commands: &[C::RotateRight, C::RotateLeft], description: "Rotate, either way" },
        Fold { commands: &[C::FlipAcross, C::FlipDown], description: "Flip across, or down" },
        Fold { commands: &[C::NextPhase, C::PreviousPhase], description: "A phase on, or back" },
        Fold { commands: &[C::NudgeLeft, C::NudgeDown, C::NudgeUp, C::NudgeRight], description: "Nudge" },
        Fold { commands: &[C::ZoomIn, C::ZoomOut], description: "Zoom in, out" },
        Fold {
            commands: &[C::CursorLeft, C::CursorDown, C::CursorUp, C::CursorRight],
            description: "Move the cursor",
        },
        Fold { commands: &[C::PanLeft, C::PanDown, C::PanUp, C::PanRight], description: "Pan" },
        Fold { commands: &[C::NextFile, C::PreviousFile], description: "Next file, previous" },
    ]
};

impl Command {
    pub fn fold(self) -> Option<&'static Fold> {
        FOLDS.iter().find(|fold| fold.commands.contains(&self))
    }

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
