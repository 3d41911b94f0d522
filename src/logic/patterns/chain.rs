//! An alternating chain as the reason for a step.

use super::graph::{Graph, GraphNode};
use crate::logic::reason::ShownLink;
use crate::logic::wording::all_of;
use crate::logic::{Grounds, Reason, Removals, Sheet};
use crate::model::{Set, Var, set};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChainWording {
    Eureka,
    /// In Eureka notation, with a weak link from the last node to the first.
    Loop,
    TwoLinks,
    WWing,
    RemotePair,
    Colours,
}

/// Its links are strong and weak by turns, and the first and last are strong. So one of its ends is true.
pub struct AlternatingChain {
    nodes: Vec<GraphNode>,
    /// For each link that rests on a value having no other place in a house, that house.
    houses: Vec<Option<usize>>,
    telling: ChainWording,
}

impl AlternatingChain {
    pub fn new(graph: &Graph, path: &[usize], telling: ChainWording) -> Self {
        let house = |(index, pair): (usize, &[usize])| {
            let link = graph.strong[pair[0]].iter().find(|it| it.to == pair[1]);
            link.filter(|_| index % 2 == 0 || telling == ChainWording::Colours)?.house
        };
        let nodes = path.iter().map(|&node| graph.nodes[node].clone()).collect();
        Self { nodes, houses: path.windows(2).enumerate().map(house).collect(), telling }
    }

    /// Two nodes may be linked in several houses, and a pattern's name depends on which.
    pub fn of_two_links(graph: &Graph, path: [usize; 4], [first, last]: [usize; 2]) -> Self {
        Self { houses: vec![Some(first), None, Some(last)], ..Self::new(graph, &path, ChainWording::TwoLinks) }
    }

    fn ends(&self) -> (&GraphNode, &GraphNode) {
        (&self.nodes[0], &self.nodes[self.nodes.len() - 1])
    }

    /// Each node with the next, round to the first in a loop.
    fn pairs(&self) -> impl Iterator<Item = (&GraphNode, &GraphNode)> {
        self.nodes
            .iter()
            .zip(self.nodes[1..].iter().chain(self.nodes.first().filter(|_| self.telling == ChainWording::Loop)))
    }

    fn house_names(&self, sheet: &Sheet) -> Vec<String> {
        self.houses.iter().flatten().map(|&house| sheet.house(house)).collect()
    }

    /// The two candidates of the cell that it starts in.
    fn pair(&self, sheet: &Sheet, last_word: &str) -> String {
        let (a, b) = (&self.nodes[0], &self.nodes[1]);
        sheet.values_in(a.cells[0], set::only(a.value) | set::only(b.value), last_word)
    }

    fn eureka(&self, sheet: &Sheet) -> String {
        let (mut text, mut index) = (String::new(), 0);
        let sign = |index: usize| if index.is_multiple_of(2) { "=" } else { "-" };
        for run in self.nodes.chunk_by(|a, b| a.cells == b.cells) {
            if index > 0 {
                text += &format!(" {} ", sign(index - 1));
            }
            let mut values = value(sheet, &run[0]);
            (1..run.len()).for_each(|it| values += &format!("{}{}", sign(index + it - 1), value(sheet, &run[it])));
            text += &format!("({values}){}", place(sheet, &run[0]));
            index += run.len();
        }
        text
    }

    fn tell_loop(&self, sheet: &Sheet, removals: &[(Var, Set)]) -> String {
        let is_used = |&(a, b): &(&GraphNode, &GraphNode)| {
            let mut targets =
                removals.iter().flat_map(|&(cell, values)| set::members(values).map(move |it| (cell, it)));
            targets.any(|target| excludes(sheet, a, target) && excludes(sheet, b, target))
        };
        let proved = self.pairs().skip(1).step_by(2).filter(is_used).map(|(a, b)| either(sheet, a, b));
        let proved = proved.collect::<Vec<_>>().join(", and ");
        format!("{} leads back to its start, and the loop shows that {proved}", self.eureka(sheet))
    }

    fn tell_two_links(&self, sheet: &Sheet) -> String {
        let ([a, b, c, d], houses) = ([0, 1, 2, 3].map(|it| place(sheet, &self.nodes[it])), self.house_names(sheet));
        let value = value(sheet, &self.nodes[0]);
        let links = format!("in {}, {value} is in {a} or {b}, and in {} it is in {c} or {d}", houses[0], houses[1]);
        format!("{links}; {b} and {c} cannot both have it, which puts it in {a} or {d}")
    }

    fn tell_w_wing(&self, sheet: &Sheet) -> String {
        let [a, b, c, d] = [0, 2, 3, 5].map(|it| place(sheet, &self.nodes[it]));
        let (kept, linked) = (value(sheet, &self.nodes[0]), value(sheet, &self.nodes[1]));
        let link = format!("in {}, {linked} is in {b} or {c}", self.house_names(sheet).concat());
        format!("{a} and {d} are each {}; {link}, either of which makes one of them {kept}", self.pair(sheet, "or"))
    }

    fn tell_remote_pair(&self, sheet: &Sheet) -> String {
        let cells = all_of(self.nodes.iter().step_by(2).map(|it| place(sheet, it)), "and");
        if self.nodes.len() == 4 {
            return format!("{cells} differ, and hold {} between them", self.pair(sheet, "and"));
        }
        let (first, last) = (place(sheet, self.ends().0), place(sheet, self.ends().1));
        format!(
            "{cells} are each {} and each sees the next, which leaves {first} and {last} with one of each",
            self.pair(sheet, "or")
        )
    }

    fn tell_colours(&self, sheet: &Sheet) -> String {
        let [a, b] =
            [0, 1].map(|first| all_of(self.nodes[first..].iter().step_by(2).map(|it| place(sheet, it)), "and"));
        let (value, houses) = (value(sheet, &self.nodes[0]), all_of(self.house_names(sheet), "and"));
        format!("{value} has two places in each of {houses}, which put it either in all of {a} or in all of {b}")
    }
}

fn value(sheet: &Sheet, node: &GraphNode) -> String {
    sheet.puzzle.word_of(node.cells[0], node.value)
}

fn place(sheet: &Sheet, node: &GraphNode) -> String {
    node.cells.iter().map(|&cell| sheet.cell(cell)).collect::<Vec<_>>().join("/")
}

fn either(sheet: &Sheet, a: &GraphNode, b: &GraphNode) -> String {
    let claim = |it: &GraphNode| {
        format!("{} {} {}", place(sheet, it), if it.cells.len() == 1 { "is" } else { "has" }, value(sheet, it))
    };
    match (a.value == b.value, a.cells == b.cells) {
        (true, true) => claim(a),
        (true, false) => format!("{} is in {} or {}", value(sheet, a), place(sheet, a), place(sheet, b)),
        (false, true) => format!("{} or {}", claim(a), value(sheet, b)),
        (false, false) => format!("{} or {}", claim(a), claim(b)),
    }
}

fn excludes(sheet: &Sheet, node: &GraphNode, (cell, value): (Var, usize)) -> bool {
    node.cells.iter().all(|&own| if value == node.value { sheet.board.differ(own, cell) } else { own == cell })
}

impl Reason for AlternatingChain {
    fn premises(&self, sheet: &Sheet) -> Removals {
        let mut premises = Removals::new();
        for (index, ((a, b), house)) in self.pairs().zip(&self.houses).enumerate() {
            if let Some(house) = house.map(|it| sheet.board.house(it)) {
                let places = set::positions(house, |cell| a.cells.contains(cell) || b.cells.contains(cell));
                premises.extend(sheet.elsewhere(house, places, set::only(a.value)));
            } else if index % 2 == 0 {
                premises.push((a.cells[0], !(set::only(a.value) | set::only(b.value))));
            }
        }
        premises
    }

    fn grounds(&self, _: &Sheet) -> Grounds {
        let candidates =
            self.nodes.iter().flat_map(|node| node.cells.iter().map(|&cell| (cell, set::only(node.value))));
        // A link to a group is drawn to its first cell.
        let link = |(index, (a, b)): (usize, (&GraphNode, &GraphNode))| ShownLink {
            from: (a.cells[0], a.value),
            to: (b.cells[0], b.value),
            is_strong: index % 2 == 0,
        };
        Grounds {
            candidates: candidates.collect(),
            houses: self.houses.iter().flatten().copied().collect(),
            links: self.pairs().enumerate().map(link).collect(),
            ..Grounds::default()
        }
    }

    fn tell(&self, sheet: &mut Sheet, removals: &[(Var, Set)]) -> String {
        match self.telling {
            ChainWording::Eureka => {
                format!("{} shows that {}", self.eureka(sheet), either(sheet, self.ends().0, self.ends().1))
            }
            ChainWording::Loop => self.tell_loop(sheet, removals),
            ChainWording::TwoLinks => self.tell_two_links(sheet),
            ChainWording::WWing => self.tell_w_wing(sheet),
            ChainWording::RemotePair => self.tell_remote_pair(sheet),
            ChainWording::Colours => self.tell_colours(sheet),
        }
    }
}
