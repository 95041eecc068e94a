//! A show of soups, patterns and words, which cuts to the next before one grows dull.

mod audition;
mod exhibit;
mod programme;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use crossterm::event::MouseEventKind;
use exhibit::Exhibit;
use programme::{Grain, PROGRAMME, SHORT_WORDS, Scene, Subject, WORDS};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use torus_life::analysis;
use torus_life::backwards::Limits;
use torus_life::engine::{Universe, Work};
use torus_life::error::Result;
use torus_life::geometry::{Rect, Size, Symmetry};
use torus_life::rule::RuleSpec;

use crate::app::action::{TimeAction, WorldAction};
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, Context, Feature, Launcher};
use crate::app::message::{Event, MouseReport};
use crate::app::settings::ThemeSource;
use crate::app::setup::Soup;
use crate::app::speed::Speed;
use crate::app::task::{Task, TaskContext};
use crate::app::view::{CameraAction, Notice, ViewAction};
use crate::paint::Theme;
use crate::paint::widgets::{Outgoing, Painter, cross_fade};
use crate::storage::Provenance;

/// How long a scene lasts whose pattern or rule the user chose.
const USERS_LENGTH: Duration = Duration::from_secs(25);
const FADE: Duration = Duration::from_millis(1200);
const FADE_FRAME: Duration = Duration::from_millis(60);
/// How long words stand still to be read.
const READING_TIME: Duration = Duration::from_millis(3500);
const CAPTION_TIME: Duration = Duration::from_secs(6);
const LOOK_INTERVAL: Duration = Duration::from_secs(2);
/// A scene has grown dull when its turnover is this many times less than at its peak.
const DULLNESS: u64 = 6;
/// Turnover is not measured in a world of more cells, which is lively enough.
const MAX_MEASURED_POPULATION: u128 = 50_000;
/// Keys wait while a scene is run up to its start, so that is given up after some sixty milliseconds.
const MAX_UNSEEN_WORK: Work = Work::units(2_000_000);
/// A round of the programme takes six minutes, so one such search adds little to its cost.
const SEARCH_SECONDS: f64 = 0.7;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "screensaver",
    default_keys: "Z",
    description: "Screensaver",
    sentence: "Plays a show of soups and patterns until the next key.",
    keywords: &["demo", "show"],
    needs: Needs::Nothing,
    group: Group::Program,
    listed_after: Some(Command::Record),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |context| {
        Ok(vec![AppAction::BeginShow(Box::new(Screensaver::new(context, None)))])
    })
}

/// What is going on in the present scene.
#[derive(Clone, Copy)]
enum Stage {
    Unstarted,
    /// A task is building the world of this scene.
    Preparing(&'static Scene),
    /// The world is running. `peak` is its greatest turnover so far.
    Playing {
        next_look: Instant,
        peak: u64,
    },
    Rewinding {
        next_step: Instant,
    },
    /// The world is on its way to the words at this generation.
    Nearing(u64),
    /// Words stand still until the end.
    Resting,
}

pub(crate) struct Screensaver {
    /// A world to show before the programme.
    opening: Option<Universe>,
    /// The place in the programme of the next scene, counted on through every round.
    next: usize,
    stage: Stage,
    /// Its result is `None` if the scene does not fit the window.
    preparing: Task<Option<Exhibit>>,
    cut_at: Instant,
    ends_at: Instant,
    /// The speed that suits the scene, and by how many steps the user wants it faster.
    speed: Speed,
    pace: i8,
    /// The theme that suits the scene.
    theme: Option<Theme>,
    /// The last picture of the scene before, and when it is next redrawn, while it fades.
    outgoing: Option<(Outgoing, Instant)>,
    random: Xoshiro256PlusPlus,
}

impl Screensaver {
    pub fn new(context: Context, opening: Option<Universe>) -> Self {
        let now = context.now;
        Self {
            opening,
            next: 0,
            stage: Stage::Unstarted,
            preparing: Task::default(),
            cut_at: now,
            ends_at: now,
            speed: context.document.playback.speed(),
            pace: 0,
            theme: None,
            outgoing: None,
            random: Xoshiro256PlusPlus::seed_from_u64(
                context.document.factory.seed() ^ context.document.revision,
            ),
        }
    }

    fn paced_speed(&self) -> Speed {
        let change = if self.pace > 0 { Speed::faster } else { Speed::slower };
        (0..self.pace.abs()).fold(self.speed, |speed, _| change(speed)).min(Speed::Max)
    }

    fn step_interval(&self) -> Duration {
        let rate = self.paced_speed().rate().unwrap_or(f64::INFINITY);
        Duration::from_secs(1).div_f64(rate.min(60.0))
    }

    /// Goes on to the next scene that suits the window. With `--rule`, those are the soups, all under that rule.
    fn next_scene(&mut self, context: Context) -> Result<Actions> {
        let window = context.view.camera.viewport().window;
        let factory = &context.document.factory;
        if let Some(world) = self.opening.take() {
            return Ok(self.cut_to(Exhibit::of_world(world, window), USERS_LENGTH, context));
        }
        loop {
            let word = SHORT_WORDS[self.random.random_range(0..SHORT_WORDS.len())];
            let scene: &Scene = &PROGRAMME[self.next % PROGRAMME.len()];
            self.next += 1;
            self.speed = Speed::PerSecond(scene.rate);
            self.theme = scene.theme.parse().ok();
            let exhibit = match (scene.subject, factory.requested_rule()) {
                (Subject::Soup(name, symmetry, grain), requested) => {
                    let rule = requested.map_or_else(|| RuleSpec::parse(name), Ok)?.rule;
                    let soup = Soup::new(self.random.random(), factory.density_for(rule));
                    let given = Some(factory.symmetry()).filter(|&given| given != Symmetry::NONE);
                    let symmetry = given.or(Symmetry::named(symmetry)).unwrap_or_default();
                    let soup = Soup { symmetry, ..soup };
                    // The scene's generations were chosen for its own rule.
                    if requested.is_some() {
                        let generations = 0..USERS_LENGTH.as_secs() * u64::from(scene.rate);
                        let exhibit = Exhibit::of_soup(rule, soup, Grain::Fine, generations, window)?;
                        return Ok(self.cut_to(exhibit, USERS_LENGTH, context));
                    }
                    Some(Exhibit::of_soup(rule, soup, grain, scene.generations.clone(), window)?)
                }
                (_, Some(_)) => None,
                (Subject::CloseUp(name, [x, y, width, height]), _) => {
                    Exhibit::of_close_up(name, Rect { x, y, width, height }, window)?
                }
                (Subject::Wrapped(name, [width, height]), _) => {
                    Exhibit::of_wrapped(name, Size::new(width, height), window)?
                }
                (Subject::Clock, _) => {
                    return Ok(self.prepare(scene, context, move |task| {
                        let caption = "The time of day, left to the rules of Life.";
                        Exhibit::of_words(&(task.environment.clock)(), caption, window)
                    }));
                }
                (Subject::Past, _) => {
                    return Ok(self.prepare(scene, context, move |task| {
                        let limits = Limits::of_seconds(SEARCH_SECONDS, task.cancellation);
                        Exhibit::of_past(word, scene.generations.end, window, limits)
                    }));
                }
                (Subject::Fleet, _) => {
                    return Ok(self.prepare(scene, context, move |task| {
                        Exhibit::of_fleet(word, window, Limits::of_seconds(SEARCH_SECONDS, task.cancellation))
                    }));
                }
                (Subject::Rewind, _) => match self.rewind(scene, context)? {
                    Some(actions) => return Ok(actions),
                    None => None,
                },
            };
            if let Some(mut exhibit) = exhibit {
                exhibit.world.step_within(scene.generations.start, MAX_UNSEEN_WORK)?;
                return Ok(self.cut_to(exhibit, scene.length(), context));
            }
        }
    }

    fn rewind(&mut self, scene: &Scene, context: Context) -> Result<Option<Actions>> {
        let words = WORDS[self.random.random_range(0..WORDS.len())];
        let caption = "Life, played backwards. Where did this come from?";
        Ok(Exhibit::of_words(words, caption, context.view.camera.viewport().window)?.map(|exhibit| {
            let mut actions = self.cut_to(exhibit, scene.length(), context);
            actions.push(TimeAction::GoTo(scene.generations.end).into());
            self.stage = Stage::Rewinding { next_step: context.now };
            actions
        }))
    }

    /// The scene before plays on meanwhile.
    fn prepare(
        &mut self,
        scene: &'static Scene,
        context: Context,
        build: impl FnOnce(&TaskContext<()>) -> Result<Option<Exhibit>> + Send + 'static,
    ) -> Actions {
        self.stage = Stage::Preparing(scene);
        self.preparing = context.tasks.spawn("Preparing a scene", move |task| Ok(build(task)?));
        Actions::new()
    }

    /// Words are given time to be read, be they at the start or at the end.
    fn show_prepared(&mut self, exhibit: Exhibit, scene: &Scene, context: Context) -> Actions {
        let Some(ending) = exhibit.ending else {
            let mut actions = self.cut_to(exhibit, READING_TIME + scene.length(), context);
            actions.push(TimeAction::Linger(READING_TIME).into());
            self.stage = Stage::Playing { next_look: context.now + 2 * READING_TIME, peak: 0 };
            return actions;
        };
        let mut actions = self.cut_to(exhibit, Duration::ZERO, context);
        actions.push(TimeAction::Linger(FADE).into());
        self.stage = Stage::Nearing(ending.generation);
        actions
    }

    fn cut_to(&mut self, exhibit: Exhibit, length: Duration, context: Context) -> Actions {
        let Exhibit { world, zoom, centre, caption, ending } = exhibit;
        let provenance = Provenance { ending, ..Provenance::default() };
        let now = context.now;
        let is_first = matches!(self.stage, Stage::Unstarted);
        let camera = &context.view.camera;
        let appearance = &context.view.appearance;
        let picture = || Outgoing {
            scene: context.view.frame.scene_on_screen().clone(),
            scale: camera.viewport().scale(),
            palette: appearance.palette.clone(),
        };
        self.outgoing = if is_first { None } else { Some((picture(), now)) };
        self.cut_at = now;
        self.ends_at = now + length;
        self.stage = Stage::Playing { next_look: now + LOOK_INTERVAL, peak: 0 };
        let keeps_theme = is_first || appearance.theme_source == ThemeSource::Given;
        let caption = if is_first { keys_caption(context) } else { caption };
        let theme = if keeps_theme { appearance.theme } else { self.theme.unwrap_or(appearance.theme) };
        let mut actions = vec![
            WorldAction::Exhibit { world: Box::new(world), provenance, zoom }.into(),
            ViewAction::SetTheme(theme).into(),
            TimeAction::SetSpeed(self.paced_speed()).into(),
            TimeAction::Play.into(),
            Notice::timed(caption, CAPTION_TIME).into(),
        ];
        if let Some(centre) = centre {
            actions.push(CameraAction::Hold { centre, zoom }.into());
        }
        actions
    }

    fn change_pace(&mut self, steps: i8, context: Context) -> Actions {
        let speed_before = self.paced_speed();
        self.pace += steps;
        if self.paced_speed() == speed_before {
            self.pace -= steps;
        }
        let mut actions = vec![Notice::info(format!("Speed {}", self.paced_speed())).into()];
        if context.document.playback.is_playing() {
            actions.push(TimeAction::SetSpeed(self.paced_speed()).into());
        }
        actions
    }
}

fn keys_caption(Context { keymap, .. }: Context) -> String {
    let [next, theme, faster, slower] =
        [Command::StepForward, Command::NextTheme, Command::Faster, Command::Slower]
            .map(|command| keymap.label(command));
    format!("{next} next scene   {theme} theme   {faster} {slower} speed   any other key leaves")
}

impl Feature for Screensaver {
    fn update(&mut self, context: Context) -> Result<Actions> {
        let world = context.world();
        let now = context.now;
        let mut actions = Actions::new();
        if let Some((_, redraw_at)) = self.outgoing.as_mut().filter(|(_, redraw_at)| *redraw_at <= now) {
            *redraw_at = now + FADE_FRAME;
            if now >= self.cut_at + FADE {
                self.outgoing = None;
            }
            actions.push(ViewAction::Redraw.into());
        }
        match self.stage {
            Stage::Preparing(scene) => match self.preparing.poll() {
                Some(Ok(Some(exhibit))) => actions.extend(self.show_prepared(exhibit, scene, context)),
                Some(Ok(None) | Err(_)) => return self.next_scene(context),
                None => {}
            },
            Stage::Nearing(generation) if world.generation() >= generation => {
                self.stage = Stage::Resting;
                self.ends_at = now + READING_TIME;
                actions.push(ViewAction::ClearNotice.into());
            }
            Stage::Nearing(_) => {}
            Stage::Rewinding { .. } if world.generation() == 0 && context.document.activity().is_none() => {
                self.stage = Stage::Resting;
                self.ends_at = now + READING_TIME;
            }
            Stage::Rewinding { next_step } if next_step <= now => {
                self.stage = Stage::Rewinding { next_step: now + self.step_interval() };
                actions.push(TimeAction::StepBack.into());
            }
            Stage::Rewinding { .. } => {}
            _ if self.ends_at <= now => return self.next_scene(context),
            Stage::Playing { next_look, peak } if next_look <= now => {
                let is_small = context.view.frame.population <= MAX_MEASURED_POPULATION;
                let turnover = if is_small { analysis::turnover(world)? } else { None };
                let turnover = turnover.unwrap_or(peak.max(1));
                if turnover * DULLNESS <= peak {
                    return self.next_scene(context);
                }
                self.stage = Stage::Playing { next_look: now + LOOK_INTERVAL, peak: peak.max(turnover) };
            }
            Stage::Unstarted | Stage::Playing { .. } | Stage::Resting => {}
        }
        Ok(actions)
    }

    fn wake_at(&self) -> Option<Instant> {
        let due = match self.stage {
            Stage::Preparing(_) | Stage::Nearing(_) => None,
            Stage::Rewinding { next_step } => Some(next_step),
            Stage::Playing { next_look, .. } => Some(next_look.min(self.ends_at)),
            Stage::Unstarted | Stage::Resting => Some(self.ends_at),
        };
        due.into_iter().chain(self.outgoing.as_ref().map(|&(_, redraw_at)| redraw_at)).min()
    }

    fn intercept(&mut self, event: &Event, context: Context) -> Option<Actions> {
        let result = match event {
            Event::Key(key) => match context.keymap.command(*key) {
                Some(Command::StepForward) if matches!(self.stage, Stage::Preparing(_)) => Ok(Actions::new()),
                Some(Command::StepForward) => self.next_scene(context),
                Some(Command::NextTheme) => {
                    Ok(vec![ViewAction::SetTheme(context.view.appearance.theme.next()).into()])
                }
                Some(Command::Faster) => Ok(self.change_pace(1, context)),
                Some(Command::Slower) => Ok(self.change_pace(-1, context)),
                _ => Ok(vec![AppAction::EndShow]),
            },
            Event::Mouse(MouseReport { kind: MouseEventKind::Down(_), .. }) => Ok(vec![AppAction::EndShow]),
            Event::Mouse(_) | Event::Paste(_) | Event::Clipboard(_) => Ok(Actions::new()),
            Event::Resize(_)
            | Event::Background(_)
            | Event::Notice(_)
            | Event::EscapeWithdrawn
            | Event::Tick
            | Event::TaskReady => {
                return None;
            }
        };
        Some(result.unwrap_or_else(|error| vec![Notice::error(error.to_string()).into()]))
    }

    fn draw(&self, painter: &mut Painter, context: Context) {
        let now = context.now;
        if let Some((picture, _)) = &self.outgoing {
            let share = now.saturating_duration_since(self.cut_at).div_duration_f32(FADE).min(1.0);
            cross_fade(painter, picture, context.view.camera.layout().world, share);
        }
    }
}
