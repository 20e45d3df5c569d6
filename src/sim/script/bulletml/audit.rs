//! Checks that the threads of a saved field are ones that their patterns could have come to.

use super::fire::thread_columns;
use super::stack::Stack;
use crate::level::bulletml::{Pattern, Reach};
use crate::level::program::{Firing, Program};

use crate::sim::script::globals::Globals;
use crate::sim::world::bullets::{ColumnSet, Rows};
use crate::sim::world::saving::{Loaded, MOST_COUNT, MOST_LONG_COUNT, require};
use crate::sim::world::thread::{DeepStack, Gun, Root, StackFrame, Thread};

const PART: &str = "a BulletML action";

pub fn root(root: &Root, program: &Program) -> Loaded {
    root.tops.iter().try_for_each(|top| {
        let pattern = pattern_of(&top.thread, program)?;
        require((top.thread.definition as usize) < pattern.tops.len(), PART)?;
        gun(&top.gun)?;
        frames(deep_frames(&top.thread, &top.stack)?, &top.thread, pattern)
    })
}

/// Whether some `<bullet>` of the level has these columns.
pub fn is_of_a_thread(has: ColumnSet, globals: &Globals) -> bool {
    let mut bullets = globals.program().patterns.iter().flat_map(|pattern| &pattern.bullets);
    bullets.any(|bullet| has == thread_columns(bullet.reach, has.deep_stack, globals))
}

/// The pool must have threads.
pub fn row(rows: &mut Rows, row: usize, globals: &Globals) -> Loaded {
    let thread = rows.bullets.thread[row];
    let pattern = pattern_of(&thread, globals.program())?;
    let reach = pattern.bullets.get(thread.definition as usize).ok_or(PART)?.reach;
    let words = Stack::words(reach, thread.own_values.into());
    require(rows.pool.has() == thread_columns(reach, words.is_none(), globals), PART)?;
    rows.bullets.gun.get(row).map_or(Ok(()), gun)?;
    let all = match words {
        None => deep_frames(&thread, &rows.bullets.deep_stack[row])?.to_vec(),
        Some(words) => {
            let most_values = usize::from(thread.own_values) + reach.frames * reach.parameters;
            let fits =
                usize::from(thread.frames) <= reach.frames && usize::from(thread.values) <= most_values;
            require(fits && words <= rows.pool.locals.words(), PART)?;
            Stack::in_row(&thread, reach, rows.locals(row)).frames().to_vec()
        }
    };
    frames(&all, &thread, pattern)?;
    let is_within_reach = |(depth, frame): (usize, &StackFrame)| {
        let needs = pattern.actions[frame.action as usize].reach.needs;
        needs | reach.needs == reach.needs
            && (words.is_none() || has_room(frame, depth, &thread, pattern, reach))
    };
    require(all.iter().enumerate().all(is_within_reach), PART)
}

/// Whether all that a frame may yet put on the stack fits in the row.
fn has_room(frame: &StackFrame, depth: usize, thread: &Thread, pattern: &Pattern, room: Reach) -> bool {
    let action = &pattern.actions[frame.action as usize];
    let kept = usize::from(frame.rounds_left > 0 && action.ends_with_a_call());
    depth + action.reach.frames + kept <= room.frames
        && action.reach.parameters <= room.parameters
        && usize::from(frame.parameters[1]) <= usize::from(thread.own_values) + (depth + 1) * room.parameters
}

fn pattern_of<'p>(thread: &Thread, program: &'p Program) -> Loaded<&'p Pattern> {
    match program.emitters.get(usize::from(thread.emitter)).map(|emitter| emitter.firing) {
        Some(Firing::BulletMl(pattern)) => Ok(&program.patterns[pattern]),
        _ => Err(PART),
    }
}

fn gun(gun: &Gun) -> Loaded {
    require(gun.fired < MOST_LONG_COUNT && gun.style.z_index.is_in_range(), PART)
}

fn deep_frames<'s>(thread: &Thread, stack: &'s DeepStack) -> Loaded<&'s [StackFrame]> {
    stack
        .frames
        .get(..thread.frames.into())
        .filter(|_| usize::from(thread.values) <= stack.values.len())
        .ok_or(PART)
}

/// Each frame's parameters end no earlier than those of the one below it.
fn frames(frames: &[StackFrame], thread: &Thread, pattern: &Pattern) -> Loaded {
    let mut needed = thread.own_values;
    for &StackFrame { action, next_command, round, parameters: [start, end], .. } in frames {
        let commands = pattern.actions.get(action as usize).map_or(0, |action| action.commands.len());
        require((next_command as usize) < commands && round < MOST_COUNT && start.max(needed) <= end, PART)?;
        needed = end;
    }
    require(needed <= thread.values, PART)
}
