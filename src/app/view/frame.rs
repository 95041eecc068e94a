//! What the renderer needs and would be too slow to work out after every action.

use super::{Camera, Minimap, Tool};
use crate::app::document::history::History;
use crate::paint::{Ages, Scene};

#[derive(Default)]
pub(crate) struct Frame {
    /// The world alone, as a picture of it would be saved.
    pub scene: Scene,
    pub generation: u64,
    pub population: u128,
    pub minimap: Option<Minimap>,
    /// Whether nothing has changed since it was prepared.
    pub is_current: bool,
    /// The scene with the selection, the held pattern and the repeats of a torus, if it has any of them.
    marked_scene: Option<Scene>,
    /// Whether a feature has laid anything over the cells.
    pub has_feature_marks: bool,
    ages: Ages,
}

impl Frame {
    pub fn scene_on_screen(&self) -> &Scene {
        self.marked_scene.as_ref().unwrap_or(&self.scene)
    }

    /// Takes the scene as features have marked it, if any has.
    pub fn set_feature_marks(&mut self, scene: Option<Scene>) {
        self.has_feature_marks = scene.is_some();
        if scene.is_some() {
            self.marked_scene = scene;
        }
    }

    /// The population capped to 64 bits, which is enough to tell whether there are few cells or many.
    pub fn rough_population(&self) -> u64 {
        self.population.try_into().unwrap_or(u64::MAX)
    }

    /// A replay passes through generations that nobody asked for, so the picture stays as it is until the end.
    pub fn prepare(&mut self, history: &History, camera: &mut Camera, tool: &Tool, is_replaying: bool) {
        let world = history.world();
        if is_replaying {
            if self.scene.framing() != camera.framing(world) {
                self.scene = Scene::of(world, camera.framing(world));
                self.marked_scene = None;
                self.minimap = None;
            }
            self.is_current = true;
            return;
        }
        let has_stepped = self.generation != world.generation();
        self.generation = world.generation();
        self.population = world.population();
        let population = self.rough_population();
        camera.follow(world, population);
        if has_stepped {
            camera.track(world, population);
        }
        self.scene = self.ages.next_scene(world, camera.framing(world));
        self.marked_scene = tool.mark(&self.scene, world, camera.cursor().cell);
        if world.topology().is_plain_torus() && self.scene.shows_outside() {
            self.marked_scene.get_or_insert_with(|| self.scene.clone()).repeat_beyond_edges();
        }
        self.minimap = Minimap::of(world, self.population, camera);
        self.is_current = true;
    }

    pub fn fade_trails(&mut self) {
        self.ages.fade_trails();
        self.is_current = false;
    }

    pub fn forget_ages(&mut self) {
        self.ages = Ages::default();
    }
}
