//! Files and folders, dropped on the window as a file manager drops them.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::harness::{Desktop, Picture, Window, wait_for};
use super::menus::is_title;
use super::play::{CALM, ship_x};

/// The source's side of the XDND protocol, with nothing on offer but a list of URIs.
fn drop_on(desktop: &Desktop, window: &Window, path: &Path) {
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (target, source) = (window.id.parse().unwrap(), server.generate_id().unwrap());
    let root = server.setup().roots[screen].root;
    server
        .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())
        .unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    let proxy = server
        .get_property(false, target, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1)
        .unwrap()
        .reply()
        .unwrap();
    let receiver = proxy.value32().and_then(|mut windows| windows.next()).unwrap_or(target);
    let send = |kind, [a, b, c, d]: [u32; 4]| {
        let message = ClientMessageEvent::new(32, target, atom(kind), [source, a, b, c, d]);
        server.send_event(false, receiver, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };
    let uri = format!("file://{}\r\n", percent_encode(path.as_os_str().as_bytes(), NON_ALPHANUMERIC))
        .replace("%2F", "/");
    let serve_until = |answer| {
        wait_for(answer, || match server.poll_for_event().unwrap()? {
            Event::SelectionRequest(request) => {
                let (requestor, selection, target, property) =
                    (request.requestor, request.selection, request.target, request.property);
                server
                    .change_property8(PropMode::REPLACE, requestor, property, target, uri.as_bytes())
                    .unwrap();
                let (response_type, time) = (SELECTION_NOTIFY_EVENT, request.time);
                let done = SelectionNotifyEvent {
                    response_type,
                    sequence: 0,
                    time,
                    requestor,
                    selection,
                    target,
                    property,
                };
                server.send_event(false, requestor, EventMask::NO_EVENT, done).unwrap().check().unwrap();
                None
            }
            Event::ClientMessage(message) => (message.type_ == atom(answer)).then_some(()),
            _ => None,
        })
    };
    send("XdndEnter", [5 << 24, atom("text/uri-list"), NONE, NONE]);
    send("XdndPosition", [0, 300 << 16 | 300, CURRENT_TIME, atom("XdndActionCopy")]);
    serve_until("XdndStatus");
    send("XdndDrop", [0, CURRENT_TIME, 0, 0]);
    serve_until("XdndFinished");
}

/// The window is at the title screen.
pub fn check_a_level_and_a_game_open(desktop: &Desktop, window: &Window) {
    let folder = desktop.path("Jeu de méduses");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("très calme.toml"), CALM).unwrap();
    drop_on(desktop, window, &folder.join("très calme.toml"));
    window.wait_until("the dropped level", |picture| !is_title(picture) && ship_x(picture).is_some());

    let manifest = "title = 'Red'\nstages = ['très calme.toml']\ntitle_screen.background = 'red.png'";
    fs::write(folder.join("game.toml"), manifest).unwrap();
    Picture { width: 1, height: 1, pixels: vec![[255, 0, 0]] }.save(&folder.join("red.png"));
    drop_on(desktop, window, &folder);
    window.wait_until("the dropped game", |picture| picture.at(20, 400) == [255, 0, 0]);
}

#[test]
#[ignore = "needs a display"]
fn a_level_and_a_games_folder_open_when_their_uris_are_dropped() {
    let desktop = Desktop::new();
    let window = desktop.open(&[]);
    window.wait_until("the title", is_title);
    check_a_level_and_a_game_open(&desktop, &window);
}
