//! Drawing a game in the terminal.

use std::{
    io::{self, IsTerminal, Write},
    thread,
    time::Duration,
};

use console::{Color, StyledObject, style};

use crate::{
    contest::{Board, Record, Reply, Square, protocol, runner::Audience},
    grid::Cell,
    level::text::printable,
};

/// How long each turn stays on a terminal.
const PAUSE: Duration = Duration::from_millis(150);
const CLEAR_SCREEN: &str = "\x1b[H\x1b[J";
const SEAT_COLOURS: [Color; 4] = [Color::Cyan, Color::Red, Color::Blue, Color::Yellow];

/// On a terminal each turn replaces the last. Elsewhere they follow one another, with no pause.
pub(super) struct Projector<'a, W> {
    bots: Vec<String>,
    out: &'a mut W,
    written: io::Result<()>,
}

impl<'a, W: Write> Projector<'a, W> {
    /// Draws the board that the game starts on.
    pub fn new(record: &Record, out: &'a mut W) -> Self {
        let bots = record.bots.iter().map(|bot| printable(bot)).collect();
        let mut projector = Self { bots, out, written: Ok(()) };
        projector.written = projector.draw(&[], &record.start);
        projector
    }

    pub fn finish(self) -> io::Result<()> {
        self.written
    }

    fn draw(&mut self, replies: &[Option<Reply>], board: &Board) -> io::Result<()> {
        let on_terminal = io::stdout().is_terminal();
        writeln!(self.out, "{}tick {}", if on_terminal { CLEAR_SCREEN } else { "" }, board.tick())?;
        for y in 0..board.squares().height() {
            let cells =
                (0..board.squares().width()).map(|x| cell(board, Cell::new(x, y)).to_string());
            writeln!(self.out, "{}", cells.collect::<String>())?;
        }
        for (seat, (player, bot)) in board.players().iter().zip(&self.bots).enumerate() {
            let name = style(protocol::name(seat)).fg(SEAT_COLOURS[seat]).bold();
            let state = match player.alive {
                true => format!("bombs {}, radius {}", player.bombs, player.radius),
                false => "out".into(),
            };
            let reply = replies.get(seat).and_then(Option::as_ref);
            let last = reply.map(|reply| format!("; last answer: {}", reply.answer));
            writeln!(self.out, "{name} ({bot}): {state}{}", last.unwrap_or_default())?;
        }
        writeln!(self.out)?;
        self.out.flush()?;
        if on_terminal {
            thread::sleep(PAUSE);
        }
        Ok(())
    }
}

impl<W: Write> Audience for Projector<'_, W> {
    fn turn_played(&mut self, replies: &[Option<Reply>], board: &Board) -> Option<()> {
        self.written = self.draw(replies, board);
        self.written.as_ref().ok().copied()
    }
}

/// Two columns, so that the board is about square.
fn cell(board: &Board, cell: Cell) -> StyledObject<String> {
    let burning = board.burns(cell);
    let bomb = board.bombs().iter().find(|bomb| bomb.cell == cell);
    let mut here =
        board.players().iter().enumerate().filter(|(_, p)| p.cell == cell && (p.alive || burning));
    match (here.next(), bomb, board.squares()[cell]) {
        (Some((seat, player)), ..) => {
            let mark = match here.next() {
                _ if !player.alive => 'X',
                Some((other, _)) => char::from(b'1' + other as u8),
                None if bomb.is_some() => '@',
                None => 'P',
            };
            style(format!("{mark}{}", seat + 1)).fg(SEAT_COLOURS[seat]).bold().reverse()
        }
        (_, Some(bomb), _) => {
            style(format!("o{}", bomb.timer.min(9))).fg(SEAT_COLOURS[bomb.owner]).bold()
        }
        _ if burning => style("**".into()).yellow().on_red(),
        (.., Square::Hard) => style("##".into()).dim(),
        (.., Square::Soft(_)) => style("++".into()).yellow(),
        (.., Square::Floor) => style(". ".into()).dim(),
        (.., square) => style(format!("{} ", protocol::symbol(square))).green().bold(),
    }
}
