//! Files that are dropped on the window, by the XDND protocol.
//!
//! File managers send a list of URIs, and miniquad takes only plain paths. So the game's window names a hidden one as
//! its proxy, and a drag's messages come here.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use percent_encoding::percent_decode;
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

const VERSION: u32 = 5;
/// Of a list of URIs, in words of four bytes.
const MOST_WORDS: u32 = 1 << 16;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndActionCopy, XdndAware, XdndDrop, XdndFinished, XdndPosition, XdndProxy, XdndSelection, XdndStatus,
        uri_list: b"text/uri-list",
    }
}

pub struct DropTarget {
    atoms: Atoms,
    proxy: Window,
    /// The window that stands for the drag, and the game's.
    source: Window,
    target: Window,
    pub dropped: Vec<PathBuf>,
}

impl DropTarget {
    pub fn new(server: &impl Connection, root: Window) -> Result<Self, ReplyOrIdError> {
        let (atoms, proxy) = (Atoms::new(server)?.reply()?, server.generate_id()?);
        server.create_window(
            0,
            proxy,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &Default::default(),
        )?;
        server.change_property32(PropMode::REPLACE, proxy, atoms.XdndAware, AtomEnum::ATOM, &[VERSION])?;
        Ok(Self { atoms, proxy, source: x11rb::NONE, target: x11rb::NONE, dropped: Vec::new() })
    }

    pub fn stand_in_for(&mut self, server: &impl Connection, target: Window) -> Result<(), ReplyOrIdError> {
        self.target = target;
        // A proxy names itself, which shows that it is not one left over from a crash.
        for window in [self.proxy, target] {
            server.change_property32(
                PropMode::REPLACE,
                window,
                self.atoms.XdndProxy,
                AtomEnum::WINDOW,
                &[self.proxy],
            )?;
        }
        Ok(server.flush()?)
    }

    pub fn follow(&mut self, server: &impl Connection, event: &Event) -> Result<(), ReplyOrIdError> {
        let Atoms { XdndActionCopy: copy, XdndSelection: selection, uri_list, .. } = self.atoms;
        match event {
            Event::ClientMessage(message) if message.type_ == self.atoms.XdndPosition => {
                self.source = message.data.as_data32()[0];
                self.answer(server, self.atoms.XdndStatus, [self.target, true.into(), 0, 0, copy])
            }
            Event::ClientMessage(message) if message.type_ == self.atoms.XdndDrop => {
                server.convert_selection(
                    self.proxy,
                    selection,
                    uri_list,
                    selection,
                    message.data.as_data32()[2],
                )?;
                Ok(server.flush()?)
            }
            Event::SelectionNotify(_) => {
                let list = server
                    .get_property(true, self.proxy, selection, AtomEnum::ANY, 0, MOST_WORDS)?
                    .reply()?;
                self.dropped.extend(paths_in(&list.value));
                self.answer(server, self.atoms.XdndFinished, [self.target, true.into(), copy, 0, 0])
            }
            _ => Ok(()),
        }
    }

    fn answer(&self, server: &impl Connection, kind: Atom, data: [u32; 5]) -> Result<(), ReplyOrIdError> {
        server.send_event(
            false,
            self.source,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, self.source, kind, data),
        )?;
        Ok(server.flush()?)
    }
}

/// Those of the `file:` URIs, whichever host they name.
fn paths_in(uri_list: &[u8]) -> impl Iterator<Item = PathBuf> {
    uri_list.split(|byte| b"\r\n\0".contains(byte)).filter_map(|uri| {
        let rest = uri.strip_prefix(b"file://")?;
        let path = &rest[rest.iter().position(|&byte| byte == b'/')?..];
        Some(OsString::from_vec(percent_decode(path).collect()).into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_gives_the_paths_of_its_files() {
        let list =
            b"# Two\r\nfile:///my%20levels/M%C3%A9duse.toml\r\nhttps://a/b.toml\r\nfile://laptop/c.zip\r\n\0";
        assert!(paths_in(list).eq(["/my levels/Méduse.toml", "/c.zip"].map(PathBuf::from)));
    }
}
