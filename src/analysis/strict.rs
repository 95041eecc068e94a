//! Splits a cluster into strict objects: a traffic light is four blinkers, but a pulsar is one thing.
//!
//! A cluster is cut into *pieces*, which are cells that touch or descend from each other. A set of pieces is
//! *self-sufficient* if alone it does just what it does in the cluster. The strict objects are the division
//! into the most self-sufficient sets.

use std::collections::HashMap;

use super::object::{Classifier, Object, Placed};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::pattern::{ALIVE, Cells, DEAD, State};

/// Every division of up to so many pieces is tried. From more, single pieces and pairs are peeled off first.
const MAX_EXHAUSTIVE_PIECES: usize = 10;
const MAX_PIECES: usize = 200;
const MAX_CELLS: u64 = 200_000;

/// The cells of one piece in each phase.
type Piece = Vec<Vec<(Point, State)>>;

/// The strict objects in `cluster`, placed relative to its corner.
pub(super) fn split(cluster: &Object, classifier: &mut Classifier) -> Result<Vec<Placed>> {
    let is_small = cluster.phases.iter().map(Cells::population).sum::<u64>() <= MAX_CELLS;
    let pieces = if is_small { pieces_of(cluster) } else { Vec::new() };
    let parts = match pieces.len() {
        2..=MAX_PIECES => {
            let splitter = Splitter { pieces, cluster, classifier };
            splitter.parts()?.iter().map(|part| splitter.cells(part, 0)).collect()
        }
        _ => vec![cluster.phases[0].clone()],
    };
    parts.iter().filter_map(|cells| classifier.observe(cells, cluster.motion.period).transpose()).collect()
}

fn pieces_of(cluster: &Object) -> Vec<Piece> {
    let period = cluster.phases.len();
    // The phase after the last is the first, moved.
    let before = |phase: usize, cell: Point| {
        if phase == 0 { (period - 1, cell + cluster.motion.shift) } else { (phase - 1, cell) }
    };
    let mut links: HashMap<(usize, Point), Vec<(usize, Point)>> = HashMap::new();
    for (phase, cell) in cluster
        .phases
        .iter()
        .enumerate()
        .flat_map(|(phase, cells)| cells.points().map(move |cell| (phase, cell)))
    {
        let (earlier, place) = before(phase, cell);
        let is_newborn = cluster.phases[earlier].get(place) == DEAD;
        let is_parent = |near: &Point| {
            *near == place && !is_newborn || is_newborn && cluster.phases[earlier].get(*near) == ALIVE
        };
        let parents = Rect::at(place).padded(1).points().filter(is_parent).map(|near| (earlier, near));
        let touching =
            Rect::at(cell).padded(1).points().filter(|&near| cluster.phases[phase].get(near) != DEAD);
        for other in parents.chain(touching.map(|near| (phase, near))) {
            links.entry((phase, cell)).or_default().push(other);
            links.entry(other).or_default().push((phase, cell));
        }
    }
    let mut pieces = Vec::new();
    for seed in cluster.phases[0].points() {
        let (mut piece, mut frontier) = (vec![Vec::new(); period], vec![(0, seed)]);
        while let Some((phase, cell)) = frontier.pop() {
            if let Some(linked) = links.remove(&(phase, cell)) {
                piece[phase].push((cell, cluster.phases[phase].get(cell)));
                frontier.extend(linked);
            }
        }
        pieces.extend(Some(piece).filter(|piece| !piece[0].is_empty()));
    }
    pieces
}

struct Splitter<'a> {
    pieces: Vec<Piece>,
    cluster: &'a Object,
    classifier: &'a Classifier,
}

impl Splitter<'_> {
    fn cells(&self, set: &[usize], phase: usize) -> Cells {
        set.iter().flat_map(|&piece| self.pieces[piece][phase].iter().copied()).collect()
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
        let loose = self.loose_pieces()?;
        let mut rest: Vec<_> = (0..self.pieces.len()).filter(|piece| !loose.contains(piece)).collect();
        let mut parts: Vec<_> = loose.into_iter().map(|piece| vec![piece]).collect();
        while rest.len() > MAX_EXHAUSTIVE_PIECES {
            let Some(peeled) = self.peel(&rest)? else { return Ok([parts, vec![rest]].concat()) };
            rest.retain(|piece| !peeled.contains(piece));
            parts.push(peeled);
        }
        Ok([parts, self.finest_division(&rest)?].concat())
    }

    /// Takes out at once all pieces that stand alone, if the others do not need them. In a lattice of blocks,
    /// no single block could leave.
    fn loose_pieces(&self) -> Result<Vec<usize>> {
        let (mut loose, mut bound) = (Vec::new(), Vec::new());
        for piece in 0..self.pieces.len() {
            if self.is_self_sufficient(&[piece])? { &mut loose } else { &mut bound }.push(piece);
        }
        Ok(if self.is_self_sufficient(&bound)? { loose } else { Vec::new() })
    }

    /// A piece or a pair that can leave `rest` with both sides self-sufficient.
    fn peel(&self, rest: &[usize]) -> Result<Option<Vec<usize>>> {
        let pairs = rest
            .iter()
            .enumerate()
            .flat_map(|(index, &a)| rest[index + 1..].iter().take(8).map(move |&b| vec![a, b]));
        for set in rest.iter().map(|&piece| vec![piece]).chain(pairs) {
            let others: Vec<_> = rest.iter().copied().filter(|piece| !set.contains(piece)).collect();
            if self.is_self_sufficient(&set)? && self.is_self_sufficient(&others)? {
                return Ok(Some(set));
            }
        }
        Ok(None)
    }

    /// Tries every division of `pieces`, which together are self-sufficient. Sets are bit masks here.
    fn finest_division(&self, pieces: &[usize]) -> Result<Vec<Vec<usize>>> {
        let members = |set: usize| {
            (0..pieces.len())
                .filter(|index| set >> index & 1 == 1)
                .map(|index| pieces[index])
                .collect::<Vec<_>>()
        };
        let mut finest: Vec<Option<Vec<usize>>> = vec![Some(Vec::new())];
        let mut indivisible: Vec<usize> = Vec::new();
        for set in 1_usize..1 << pieces.len() {
            let with = |&part: &usize| Some([finest[set ^ part].as_ref()?.as_slice(), &[part]].concat());
            let mut division =
                indivisible.iter().filter(|&&part| part & set == part).filter_map(with).max_by_key(Vec::len);
            if division.is_none() && self.is_self_sufficient(&members(set))? {
                indivisible.push(set);
                division = Some(vec![set]);
            }
            finest.push(division);
        }
        Ok(finest
            .pop()
            .flatten()
            .map_or_else(|| vec![pieces.to_vec()], |sets| sets.into_iter().map(members).collect()))
    }
}
