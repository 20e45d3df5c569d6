//! Which columns the bullets of a volley have.

use crate::level::program::{Needs, Volley};
use crate::sim::script::globals::Globals;
use crate::sim::script::launch::columns_for;
use crate::sim::world::bullets::ColumnSet;

/// Returns the columns for bullets whose own keys call for those that are `wanted`. The steps call for the rest.
///
/// It reads only the columns that stand for a key, so given its own result it returns the same again.
#[inline(always)]
pub fn of_volley(volley: &Volley, wanted: ColumnSet, globals: &Globals) -> ColumnSet {
    let is_cartesian = globals.rules().corrections.steering_is_cartesian;
    let ColumnSet { following, warning, rebounds, beam, .. } = wanted;
    let has_steps = !volley.steps.is_empty();
    let needs = Needs {
        sets_gravity: volley.needs.sets_gravity || wanted.gravity,
        sets_homing: volley.needs.sets_homing || wanted.homing,
        flows: volley.needs.flows && (has_steps || volley.currents != 0 || wanted.drag || !is_cartesian),
        ..volley.needs
    };
    let floats = needs.sets_floats || globals.water.is_some() && wanted.floats;
    let tether = volley.carrier || beam && following;
    let columns = columns_for(needs, has_steps || needs.sets_homing || following || warning || beam);
    let columns = ColumnSet {
        deflection: columns.deflection || following,
        following,
        warning,
        rebounds,
        scaling: needs.sets_scale && !beam,
        scales_until: needs.sets_scale && !beam,
        beam,
        wakes: has_steps,
        weight: needs.fires || tether || wanted.weight,
        steps: has_steps,
        waiting: needs.reacts,
        watchful: needs.watches,
        lineage: needs.fires,
        riders: needs.fires,
        tether,
        ending: needs.reacts_to_end,
        floats,
        carried: floats,
        damage: !volley.carrier && wanted.damage || needs.sets_damage,
        shootable: !volley.carrier && (needs.reacts_to_shots || wanted.shootable),
        ..columns
    };
    let columns = if !is_cartesian && volley.is_steered() { columns.polar() } else { columns };
    // A bullet that keeps its speed needs no odometer, but a host can change the speed of any.
    let keeps_speed = columns == ColumnSet::straight() && !globals.setup.is_hosted;
    ColumnSet { odometer: wanted.odometer && !keeps_speed, ..columns }
}
