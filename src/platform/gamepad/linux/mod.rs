//! Pads on Linux, from the kernel's event devices.

mod kernel;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use evdev::{Device, EventSummary, EventType, InputEvent, InputId, KeyCode};

use super::community;
use super::hub::Hub;
use super::mapping::{Axis, Description, DeviceId, MappedPad, Report};

const DEVICES: &str = "/dev/input";
const SCAN_INTERVAL: Duration = Duration::from_secs(1);

/// A device's file and its inode, which tells it from an earlier device of the same name.
type Node = (PathBuf, u64);

/// Looks for new pads, and gives each a thread that sleeps until the pad has something to say.
pub(super) fn watch(hub: Weak<Hub>) {
    // The devices that need no second look: each pad with its thread, and those that are not pads.
    let mut known: HashMap<Node, Option<JoinHandle<()>>> = HashMap::new();
    let mut pads = 0;
    while hub.strong_count() > 0 {
        let nodes = nodes(Path::new(DEVICES));
        known.retain(|node, reader| {
            nodes.contains(node) && !reader.as_ref().is_some_and(JoinHandle::is_finished)
        });
        for node in nodes {
            // One that will not open is tried again: the user gets access a moment after it appears.
            if !known.contains_key(&node)
                && let Ok(device) = Device::open(&node.0)
            {
                pads += 1;
                known
                    .insert(node, is_pad(&device).then(|| spawn_reader(device, pads, hub.clone())).flatten());
            }
        }
        thread::sleep(SCAN_INTERVAL);
    }
}

fn nodes(folder: &Path) -> Vec<Node> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let events = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"));
    events.map(|entry| (entry.path(), entry.ino())).collect()
}

/// Goes by buttons, because touchpads and a pad's own motion sensors have X and Y axes too.
fn is_pad(device: &Device) -> bool {
    device
        .supported_keys()
        .is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_TRIGGER))
}

fn spawn_reader(mut device: Device, pad: usize, hub: Weak<Hub>) -> Option<JoinHandle<()>> {
    let reader = move || {
        // An error means that the pad has been unplugged.
        let _ = read(&mut device, pad, &hub);
        if let Some(hub) = hub.upgrade() {
            hub.unplug(pad);
        }
    };
    thread::Builder::new().name("gamepad".into()).spawn(reader).ok()
}

fn read(device: &mut Device, pad: usize, hub: &Weak<Hub>) -> io::Result<()> {
    // Axes count as at rest until they move: many pads read as a corner before their first report.
    let keys = device.supported_keys().into_iter().flat_map(|keys| keys.iter()).collect();
    let axes = device.get_absinfo()?.map(|(axis, info)| (axis, [info.minimum(), info.maximum()])).collect();
    let mut mapped = map(&describe(device.input_id(), keys, axes));
    loop {
        let events = device.fetch_events()?;
        let Some(hub) = hub.upgrade() else { return Ok(()) };
        for event in events {
            report_of(event).into_iter().for_each(|report| mapped.apply(report));
            if event.event_type() == EventType::SYNCHRONIZATION {
                hub.report(pad, mapped.state());
            }
        }
    }
}

/// `keys` and `axes` are in the order of their codes.
fn describe(id: InputId, mut keys: Vec<KeyCode>, axes: Vec<(Axis, [i32; 2])>) -> Description {
    // SDL numbers the keys from a joystick's first, and those with lower codes after them.
    keys.sort_by_key(|key| key.0 < KeyCode::BTN_TRIGGER.0);
    let (hats, axes) =
        axes.into_iter().partition(|(axis, _)| (Axis::ABS_HAT0X.0..=Axis::ABS_HAT3Y.0).contains(&axis.0));
    let id =
        DeviceId { bus: id.bus_type().0, vendor: id.vendor(), product: id.product(), version: id.version() };
    Description { id, keys, axes, hats }
}

fn report_of(event: InputEvent) -> Option<Report> {
    match event.destructure() {
        EventSummary::Key(_, key, value) => Some(Report::Key(key, value != 0)),
        EventSummary::AbsoluteAxis(_, axis, value) => Some(Report::Axis(axis, value)),
        _ => None,
    }
}

fn map(pad: &Description) -> MappedPad {
    MappedPad::new(pad, community::bindings(pad).unwrap_or_else(|| kernel::bindings(pad)))
}
