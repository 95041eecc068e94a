//! Makes new worlds, as the command line and the user's later choices want them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::{Edges, Size, Symmetry};
use torus_life::pattern::Pattern;
use torus_life::rule::{Rule, RuleSpec};
use torus_life::topology::Topology;

use crate::app::settings::Settings;
use crate::app::setup::{self, DEFAULT_DENSITY, DefaultWorld, Soup, Source, WorldOptions};

const PATCH_SIZE: Size = Size::new(16, 16);

#[derive(Clone)]
pub(crate) struct WorldFactory {
    /// The options as the command line gave them.
    options: WorldOptions,
    /// The size and edges for new soups.
    soup_options: WorldOptions,
    density: Option<f64>,
    symmetry: Symmetry,
    picks_lively_soups: bool,
    seed: u64,
    random: Xoshiro256PlusPlus,
}

impl WorldFactory {
    pub fn new(
        &Settings { world_options: options, density, symmetry, picks_lively_soups, seed, .. }: &Settings,
    ) -> Self {
        let soup_options = WorldOptions { rule: None, at: None, ..options };
        Self {
            options,
            soup_options,
            density,
            symmetry,
            picks_lively_soups,
            seed,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// All randomness in this run of the program comes from it.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The options as the command line gave them.
    pub fn options(&self) -> WorldOptions {
        self.options
    }

    /// The rule that the command line asked for.
    pub fn requested_rule(&self) -> Option<RuleSpec> {
        self.options.rule
    }

    pub fn density_for(&self, rule: Rule) -> f64 {
        self.density.or(rule.named().map(|named| named.density)).unwrap_or(DEFAULT_DENSITY)
    }

    /// The number of cells in a new soup, if that does not follow the window.
    pub fn soup_area(&self) -> Option<i64> {
        let named = self.options.rule.and_then(|spec| spec.grid?.size());
        self.soup_options.size.or(named).map(Size::area)
    }

    pub fn next_seed(&mut self) -> u64 {
        self.random.next_u64()
    }

    pub fn set_symmetry(&mut self, symmetry: Symmetry) {
        self.symmetry = symmetry;
    }

    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// A soup on a torus of `window` cells, unless another shape was asked for.
    pub fn soup(&mut self, rule: Rule, window: Size) -> Result<(Source, Universe)> {
        self.make_soup(rule, window, self.picks_lively_soups)
    }

    /// Makes a soup as [`Self::soup`] does, but without the search for a lively one.
    pub fn any_soup(&mut self, rule: Rule, window: Size) -> Result<(Source, Universe)> {
        self.make_soup(rule, window, false)
    }

    fn make_soup(&mut self, rule: Rule, window: Size, is_lively: bool) -> Result<(Source, Universe)> {
        let soup = Soup { seed: self.next_seed(), density: self.density_for(rule), symmetry: self.symmetry };
        let spec =
            RuleSpec { rule, grid: self.options.rule.and_then(|spec| spec.grid), ..RuleSpec::default() };
        let options = WorldOptions { rule: Some(spec), ..self.soup_options };
        let window = DefaultWorld::torus(window);
        let source = Source::Random(if is_lively { soup.liveliest(&options, window)? } else { soup });
        source.build(&options, window).map(|world| (source, world))
    }

    /// A small square of soup to stamp.
    pub fn soup_patch(&mut self, rule: Rule) -> Result<Pattern> {
        let source = Source::Random(Soup::new(self.next_seed(), self.density_for(rule)));
        Ok(Pattern::from_cells(
            source.build(&WorldOptions::default(), DefaultWorld::torus(PATCH_SIZE))?.cells(),
            rule,
        ))
    }

    /// A pattern comes with its own rule. The size and edges from the command line hold if it fits them.
    pub fn world_for(&self, source: &Source, window: Size) -> Result<Universe> {
        let options = WorldOptions { rule: None, at: None, ..self.options };
        let window = DefaultWorld::torus(window);
        source.build(&options, window).or_else(|_| self.own_world_for(source, window.size))
    }

    /// Builds a world with the pattern's own rule and edges, whatever the command line said.
    pub fn own_world_for(&self, source: &Source, window: Size) -> Result<Universe> {
        let options = WorldOptions { rule: None, at: None, size: None, edges: None, ..self.options };
        source.build(&options, DefaultWorld::torus(window))
    }

    /// Gives later soups these edges.
    pub fn remember_edges(&mut self, edges: Edges) {
        self.soup_options.edges = Some(edges);
        if edges == Edges::Sphere {
            self.soup_options.size = self.soup_options.size.map(|size| setup::squared(size, true));
        }
    }

    /// Gives later soups this size and these edges.
    pub fn remember_shape(&mut self, topology: Topology) {
        self.soup_options.size = topology.size();
        self.soup_options.edges = Some(topology.edges());
    }
}
