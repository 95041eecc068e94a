//! Splits a cluster into strict objects: a traffic light is four blinkers, but a pulsar is one thing.
//!
//! A cluster is cut into *components*, which are cells that touch or descend from each other. A set of components
//! is *self-sufficient* if alone it does just what it does in the cluster. The strict objects are the division
//! into the most self-sufficient sets.

use std::sync::Arc;

use super::object::{Classifier, Object, Placed};
use crate::error::Result;
use crate::geometry::Point;
use crate::pattern::{ALIVE, Cells, State};
use crate::sort::sort_by_key;

/// Every division of up to so many components is tried. From more, single ones and pairs are peeled off first.
const MAX_EXHAUSTIVE_COMPONENTS: usize = 10;
const MAX_COMPONENTS: usize = 200;
const MAX_CELLS: u64 = 200_000;

/// The cells of one component in each phase.
type Component = Vec<Vec<(Point, State)>>;

/// The strict objects in `cluster`, placed relative to its corner.
pub(super) fn split(cluster: &Arc<Object>, classifier: &mut Classifier) -> Result<Vec<Placed>> {
    let is_small = cluster.phases.iter().map(Cells::population).sum::<u64>() <= MAX_CELLS;
    let components = if is_small { components_of(cluster) } else { Vec::new() };
    let parts = match components.len() {
        2..=MAX_COMPONENTS => {
            let splitter = Splitter { components, cluster, classifier };
            splitter.parts()?.iter().map(|part| splitter.cells(part, 0)).collect()
        }
        _ => vec![cluster.phases[0].clone()],
    };
    let parts: Result<Option<Vec<_>>> =
        parts.iter().map(|cells| classifier.observe(cells, cluster.motion.period)).collect();
    // The cluster is an object as it is, so no cell is lost if a part cannot be classified.
    Ok(parts?.unwrap_or_else(|| vec![Placed { object: cluster.clone(), corner: Point::ORIGIN }]))
}

/// The cells of one phase in reading order, each with its number among the cells of all phases.
struct NumberedCells(Vec<(Point, State, usize)>);

impl NumberedCells {
    fn new(cells: &Cells, first: usize) -> Self {
        let mut cells: Vec<_> = cells.iter().collect();
        sort_by_key(&mut cells, |(cell, _)| (cell.y, cell.x));
        Self((first..).zip(cells).map(|(number, (cell, state))| (cell, state, number)).collect())
    }

    /// The cells in the 3x3 square around `centre`.
    fn around(&self, centre: Point) -> impl Iterator<Item = (Point, State, usize)> + Clone {
        (centre.y - 1..=centre.y + 1).flat_map(move |y| {
            let row = &self.0[self.0.partition_point(|(cell, ..)| (cell.y, cell.x) < (y, centre.x - 1))..];
            row.iter().copied().take_while(move |(cell, ..)| cell.y == y && cell.x <= centre.x + 1)
        })
    }
}

/// Follows a union-find forest to the root, and halves the path.
fn root_of(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}

fn components_of(cluster: &Object) -> Vec<Component> {
    let period = cluster.phases.len();
    let mut phases = Vec::new();
    let mut count = 0;
    for cells in &cluster.phases {
        phases.push(NumberedCells::new(cells, count));
        count += cells.population() as usize;
    }
    let mut parents: Vec<_> = (0..count).collect();
    for (phase, cells) in phases.iter().enumerate() {
        // The phase after the last is the first, moved.
        let shift = if phase == 0 { cluster.motion.shift } else { Point::ORIGIN };
        for &(cell, _, number) in &cells.0 {
            let earlier = phases[(phase + period - 1) % period].around(cell + shift);
            let own_past = earlier.clone().find(|&(place, ..)| place == cell + shift);
            let mut join = |other| {
                let a = root_of(&mut parents, number);
                let b = root_of(&mut parents, other);
                parents[a.max(b)] = a.min(b);
            };
            for (.., neighbour) in cells.around(cell) {
                join(neighbour);
            }
            // A cell that survived descends from itself, and one that was born from its live neighbours.
            if let Some((.., own_past)) = own_past {
                join(own_past);
            } else {
                for (.., ancestor) in earlier.filter(|&(_, state, _)| state == ALIVE) {
                    join(ancestor);
                }
            }
        }
    }
    // A root is the first cell of its component, so the components come out in reading order.
    let mut components: Vec<Component> = Vec::new();
    let mut component_of_root = vec![0; count];
    for (phase, cells) in phases.iter().enumerate() {
        for &(cell, state, number) in &cells.0 {
            let root = root_of(&mut parents, number);
            if root == number {
                component_of_root[root] = components.len();
                components.push(vec![Vec::new(); period]);
            }
            components[component_of_root[root]][phase].push((cell, state));
        }
    }
    components.retain(|component| !component[0].is_empty());
    components
}

struct Splitter<'a> {
    components: Vec<Component>,
    cluster: &'a Object,
    classifier: &'a Classifier,
}

impl Splitter<'_> {
    fn cells(&self, set: &[usize], phase: usize) -> Cells {
        set.iter().flat_map(|&component| self.components[component][phase].iter().copied()).collect()
    }

    fn is_self_sufficient(&self, set: &[usize]) -> Result<bool> {
        let start = self.cells(set, 0);
        let mut world = self.classifier.alone(&start)?;
        for phase in 1..self.cluster.phases.len() {
            world.step(1)?;
            if world.cells() != self.cells(set, phase) {
                return Ok(false);
            }
        }
        world.step(1)?;
        Ok(world.cells() == start.moved(self.cluster.motion.shift))
    }

    fn parts(&self) -> Result<Vec<Vec<usize>>> {
        let loose = self.loose_components()?;
        let mut rest: Vec<_> =
            (0..self.components.len()).filter(|component| !loose.contains(component)).collect();
        let mut parts: Vec<_> = loose.into_iter().map(|component| vec![component]).collect();
        while rest.len() > MAX_EXHAUSTIVE_COMPONENTS {
            let Some(peeled) = self.peel(&rest)? else { return Ok([parts, vec![rest]].concat()) };
            rest.retain(|component| !peeled.contains(component));
            parts.push(peeled);
        }
        Ok([parts, self.finest_division(&rest)?].concat())
    }

    /// Takes out at once all components that stand alone, if the others do not need them. In a lattice of blocks,
    /// no single block could leave.
    fn loose_components(&self) -> Result<Vec<usize>> {
        let mut loose = Vec::new();
        let mut bound = Vec::new();
        for component in 0..self.components.len() {
            if self.is_self_sufficient(&[component])? {
                loose.push(component);
            } else {
                bound.push(component);
            }
        }
        Ok(if self.is_self_sufficient(&bound)? { loose } else { Vec::new() })
    }

    /// A component or a pair that can leave `rest` with both sides self-sufficient.
    fn peel(&self, rest: &[usize]) -> Result<Option<Vec<usize>>> {
        let pairs = rest
            .iter()
            .enumerate()
            .flat_map(|(index, &a)| rest[index + 1..].iter().take(8).map(move |&b| vec![a, b]));
        for set in rest.iter().map(|&component| vec![component]).chain(pairs) {
            let others: Vec<_> = rest.iter().copied().filter(|component| !set.contains(component)).collect();
            if self.is_self_sufficient(&set)? && self.is_self_sufficient(&others)? {
                return Ok(Some(set));
            }
        }
        Ok(None)
    }

    /// Tries every division of `components`, which together are self-sufficient. Sets are bit masks here.
    fn finest_division(&self, components: &[usize]) -> Result<Vec<Vec<usize>>> {
        let members = |set: usize| {
            (0..components.len())
                .filter(|index| set >> index & 1 == 1)
                .map(|index| components[index])
                .collect::<Vec<_>>()
        };
        // For each set so far, its division into the most self-sufficient sets, if it has one.
        let mut finest: Vec<Option<Vec<usize>>> = vec![Some(Vec::new())];
        let mut indivisible: Vec<usize> = Vec::new();
        for set in 1_usize..1 << components.len() {
            let division_with = |&part: &usize| {
                let rest = finest[set ^ part].as_deref()?;
                Some([rest, &[part]].concat())
            };
            let subsets = indivisible.iter().filter(|&&part| part & set == part);
            let mut division = subsets.filter_map(division_with).max_by_key(Vec::len);
            if division.is_none() && self.is_self_sufficient(&members(set))? {
                indivisible.push(set);
                division = Some(vec![set]);
            }
            finest.push(division);
        }
        Ok(match finest.pop().flatten() {
            Some(sets) => sets.into_iter().map(members).collect(),
            None => vec![components.to_vec()],
        })
    }
}
