//! New worlds, and changes to the rule and shape of the present one.

use rand::Rng;

use super::overlay::{Action, Question};
use super::{App, Command, Layout, Mode};
use crate::catalog;
use crate::engine::Universe;
use crate::error::{Error, Result};
use crate::geometry::{Edges, Point, Rect, Size, Topology};
use crate::paint::Zoom;
use crate::rule::RuleSpec;
use crate::setup::{self, DefaultWorld, Source, WorldOptions};
use crate::text::counted;

impl App {
    fn window_world(&self, zoom: Zoom) -> DefaultWorld {
        DefaultWorld { size: Layout::world_size(self.view.screen, zoom), is_for_built_ins: true }
    }

    fn begin(&mut self, label: &'static str, source: &Source, world: Universe) -> Result<()> {
        self.keep_drawing()?;
        self.history.replace(label, world, source.provenance())?;
        self.playback.goal = None;
        if self.selection().is_some() {
            self.mode = Mode::Drawing;
        }
        Ok(())
    }

    pub(super) fn new_soup(&mut self) -> Result<()> {
        let soup = Source::Random {
            seed: self.random.next_u64(),
            density: self.settings.density_for(self.world().rule()),
        };
        let grid = self.settings.options.rule.and_then(|spec| spec.grid);
        let options = WorldOptions {
            rule: Some(RuleSpec { rule: self.world().rule(), grid, marked_states: None }),
            ..self.soup_options
        };
        let world = soup.build(&options, self.window_world(self.view.port.zoom))?;
        self.begin("the new soup", &soup, world)?;
        self.look_at_new_world();
        Ok(())
    }

    /// Pauses too, so that what is drawn next stands at generation 0.
    pub(super) fn clear(&mut self) -> Result<()> {
        let world = self.world().blank(self.world().topology())?.starting_at(0);
        self.playback.stop();
        self.begin("clearing", &Source::Empty, world)
    }

    pub(super) fn reset(&mut self) -> Result<()> {
        let topology = self.world().topology();
        self.history.reset()?;
        self.playback.goal = None;
        self.playback.clock.restart(self.now);
        let is_in_view = self
            .world()
            .bounds()
            .is_none_or(|cells| self.view.port.whole_cells().intersection(cells).is_some());
        if self.world().topology() != topology || !is_in_view {
            self.look_at_new_world();
        }
        Ok(())
    }

    pub(super) fn open_built_in(&mut self, name: &str) -> Result<()> {
        catalog::find(name).map_or(Ok(()), |entry| self.open(&Source::BuiltIn(entry)))
    }

    /// A pattern comes with its own rule. The size and edges from the command line hold if it fits them.
    pub(super) fn open(&mut self, source: &Source) -> Result<()> {
        // Far out, a small pattern would be a speck in a huge torus.
        let zoom = if self.view.port.zoom > Zoom::BRAILLE { Zoom::DRAWING } else { self.view.port.zoom };
        let (options, default_world) =
            (WorldOptions { rule: None, at: None, ..self.settings.options }, self.window_world(zoom));
        let world = source
            .build(&options, default_world)
            .or_else(|_| source.build(&WorldOptions { size: None, edges: None, ..options }, default_world))?;
        if !world.rule().acts_like(&self.world().rule()) {
            self.tell(format!("The rule is now {}", world.rule().label()));
        }
        self.begin("opening a pattern", source, world)?;
        (self.mode, self.view.port.zoom) = (Mode::Drawing, zoom);
        self.look_at_new_world();
        Ok(())
    }

    pub(super) fn set_rule(&mut self, spec: RuleSpec) -> Result<()> {
        self.history.convert("the change of rule", |world| world.with_rule(spec.rule))?;
        self.tell(format!(
            "The rule is now {}; {} makes a soup for it",
            spec.rule.label(),
            self.key_for(Command::NewSoup)
        ));
        spec.grid.map_or(Ok(()), |grid| self.reshape_after_asking(grid))
    }

    /// An unbounded world that gets edges is made large enough for its cells and the window.
    pub(super) fn set_edges(&mut self, edges: Edges) -> Result<()> {
        let (scene, in_view) = (self.whole_scene(), self.view.port.whole_cells());
        let area = match self.world().size() {
            Some(_) => scene,
            None if self.view.port.zoom <= Zoom::BRAILLE && in_view.encloses(scene) => in_view,
            None => scene.union(scene.centred(self.window_world(Zoom::DRAWING).size)).padded(2),
        };
        let size = area.size();
        let topology = match edges {
            Edges::Open => Topology::OPEN,
            Edges::Sphere => Topology::new(setup::squared(size, true), edges)?,
            _ => Topology::new(size, edges)?,
        };
        self.soup_options.edges = Some(edges);
        if edges == Edges::Sphere {
            self.soup_options.size = self.soup_options.size.map(|size| setup::squared(size, true));
        }
        self.reshape(topology, area)
    }

    pub(super) fn resize(&mut self, size: Size) -> Result<()> {
        let edges = Some(self.world().edges()).filter(|&edges| edges != Edges::Open).unwrap_or(Edges::Torus);
        self.reshape_after_asking(Topology::new(size, edges)?)
    }

    /// Joins the edges right around a pattern that can grow no more.
    pub(super) fn wrap(&mut self) -> Result<()> {
        self.reshape(Topology::new(self.whole_scene().padded(2).size(), Edges::Torus)?, self.whole_scene())?;
        self.play();
        Ok(())
    }

    fn reshape_after_asking(&mut self, topology: Topology) -> Result<()> {
        let kept = topology.extent().moved(Point::ORIGIN - offset_into(topology, self.whole_scene()));
        if self.world().bounds().is_none_or(|cells| kept.encloses(cells)) {
            return self.resize_to(topology);
        }
        let lost = counted(self.world().population() - self.world().cells_in(kept).population(), "cell");
        self.ask(Question::new(
            "Change size",
            format!("A {} would cut off {lost}. Go ahead?", topology.description()),
            Action::Reshape(topology),
        ));
        Ok(())
    }

    /// Later soups get the same shape.
    pub(super) fn resize_to(&mut self, topology: Topology) -> Result<()> {
        self.reshape(topology, self.whole_scene())?;
        (self.soup_options.size, self.soup_options.edges) = (topology.size(), Some(topology.edges()));
        Ok(())
    }

    /// `scene` goes to the middle of the new world.
    fn reshape(&mut self, topology: Topology, scene: Rect) -> Result<()> {
        if topology == self.world().topology() {
            return Ok(());
        }
        let (offset, generation) = (offset_into(topology, scene), self.world().generation());
        // The view may have gone round a torus, which the new world need not be.
        let centre = self.world().topology().fold(self.view.port.centre).unwrap_or(self.view.port.centre);
        self.history.convert("the change of world", |world| {
            let is_cut = |cells: Rect| !topology.extent().encloses(cells.moved(offset));
            if world.generation() != generation && world.bounds().is_some_and(is_cut) {
                return Err(Error::world("the start of the run does not fit"));
            }
            world.reshaped(topology, offset)
        })?;
        self.view.port.centre = centre + offset;
        self.keep_cursor_in_view();
        self.tell(format!("The world is now: {}", topology.description()));
        Ok(())
    }
}

/// What moves the middle of `scene` to the middle of a world of this shape.
fn offset_into(topology: Topology, scene: Rect) -> Point {
    let along = |length: Option<i64>, start: i64, own: i64| {
        length.map_or(0, |length| (length - own).div_euclid(2) - start)
    };
    Point::new(along(topology.width(), scene.x, scene.width), along(topology.height(), scene.y, scene.height))
}
