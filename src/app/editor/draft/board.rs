//! Which of a file's maps is being painted.

use std::fmt;

use crate::{
    grid::{Cell, Grid, MAX_CELLS, Starts, classic_rows},
    level::patch::{FieldPath, Link, Patch},
    sim::config::{CampaignConfig, Config, Legend},
};

/// Stages count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    /// An arena's map, or the one that a campaign's stages share.
    Main,
    Stage(usize),
    /// The bonus stage after a stage.
    Bonus(usize),
}

impl Board {
    /// The maps of a file that are played, in order.
    pub fn all(text: &Patch) -> Vec<Self> {
        let Some(stages) = text.get(&FieldPath::top("stages")) else { return vec![Self::Main] };
        let boards = stages.elements().enumerate().flat_map(|(index, stage)| {
            let bonus = stage.field("bonus").or(stage.field("bonus_map"));
            [Some(Self::Stage(index)), bonus.map(|_| Self::Bonus(index))]
        });
        let shared = text.get(&Self::Main.map()).is_some() || stages.elements().len() == 0;
        boards.flatten().chain(shared.then_some(Self::Main)).collect()
    }

    /// The one whose rows are at `map`.
    pub fn of(map: &FieldPath) -> Self {
        match map.links() {
            [_, Link::Index(stage), _] if map.ends_in("map") => Self::Stage(*stage),
            [_, Link::Index(stage), _] => Self::Bonus(*stage),
            _ => Self::Main,
        }
    }

    pub fn stage(self) -> Option<usize> {
        if let Self::Stage(index) | Self::Bonus(index) = self { Some(index) } else { None }
    }

    /// Its stage, or the whole file.
    pub fn owner(self) -> FieldPath {
        self.stage().map(|index| FieldPath::top("stages").index(index)).unwrap_or_default()
    }

    pub fn map(self) -> FieldPath {
        self.owner().field(if matches!(self, Self::Bonus(_)) { "bonus_map" } else { "map" })
    }

    /// All that its characters can mean: a stage's legend is laid over its campaign's.
    pub fn legend(self, config: &Config) -> Legend {
        let Some(campaign) = config.campaign() else {
            return config.battle().map(|battle| battle.legend.clone()).unwrap_or_default();
        };
        let stage = self.stage().and_then(|index| campaign.stages.get(index));
        stage.map_or_else(|| campaign.legend.clone(), |stage| campaign.legend.under(&stage.legend))
    }

    /// Its tiles: those written for it, or else those that the game would use.
    pub fn marks(self, text: &Patch, config: &Config) -> Grid<char> {
        let inherited = || {
            let shared = grid(&text.rows(&Self::Main.map()));
            let shared = shared.or_else(|| generated(config.campaign()?));
            let shared = shared.or_else(|| generated(&CampaignConfig::default()));
            let is_cleared = |mark| matches!(self, Self::Bonus(_)) && "%?DP".contains(mark);
            shared.expect("the usual size fits").map(|&it| if is_cleared(it) { '.' } else { it })
        };
        grid(&text.rows(&self.map())).unwrap_or_else(inherited)
    }

    pub fn is_too_large(self, text: &Patch) -> bool {
        let rows = text.rows(&self.map());
        width(&rows) * rows.len() > MAX_CELLS
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Main => write!(f, "Shared"),
            Self::Stage(index) => write!(f, "Stage {}", index + 1),
            Self::Bonus(index) => write!(f, "Bonus {}", index + 1),
        }
    }
}

fn generated(campaign: &CampaignConfig) -> Option<Grid<char>> {
    let fits = usize::from(campaign.cols) * usize::from(campaign.rows) <= MAX_CELLS;
    let is_real = fits && campaign.cols.min(campaign.rows) > 0;
    grid(&is_real.then(|| classic_rows(campaign.cols, campaign.rows, true, &Starts::TopLeft))?)
}

fn width(rows: &[impl AsRef<str>]) -> usize {
    rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0)
}

/// Short rows are filled up with floor. `None` if there is no tile at all.
pub(super) fn grid(rows: &[impl AsRef<str>]) -> Option<Grid<char>> {
    let width = Some(width(rows)).filter(|&width| width > 0)?;
    let mut marks = Grid::new(width as i32, rows.len() as i32, '.');
    for (row, y) in rows.iter().zip(0..) {
        row.as_ref().chars().zip(0..).for_each(|(mark, x)| marks[Cell::new(x, y)] = mark);
    }
    Some(marks)
}
