//! The web page that the game runs in. `web/site/engine.js` is the other end.

/// What the page gives for the length of a reply when it has none.
const NO_REPLY: i32 = -1;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Reads three stretches of memory. Returns the length of its reply, which it holds for `take_reply`.
    fn call(
        service: *const u8,
        service_length: usize,
        subject: *const u8,
        subject_length: usize,
        body: *const u8,
        body_length: usize,
    ) -> i32;
    fn take_reply(into: *mut u8);
    /// Since the page was opened. It never goes back.
    pub safe fn seconds() -> f64;
}

/// Calls one of the page's services, none of which calls back into the game.
pub fn send(service: &str, subject: &str, body: &[u8]) -> Option<Vec<u8>> {
    // SAFETY: each pointer comes with its length, and the page copies what it wants to keep.
    let length = unsafe {
        call(service.as_ptr(), service.len(), subject.as_ptr(), subject.len(), body.as_ptr(), body.len())
    };
    (length != NO_REPLY).then(|| {
        let mut reply = vec![0; length as usize];
        // SAFETY: the page writes as many bytes as it has just announced.
        unsafe { take_reply(reply.as_mut_ptr()) };
        reply
    })
}

pub fn tell(service: &str, subject: &str) {
    send(service, subject, &[]);
}

/// For a service that replies in JSON.
pub fn ask<T: serde::de::DeserializeOwned>(service: &str) -> Option<T> {
    let reply = send(service, "", &[])?;
    Some(serde_json::from_slice(&reply).expect("the page and the game are built together"))
}

/// Returns the files of the level that the page holds, by their paths.
pub fn level_files() -> std::collections::BTreeMap<String, std::sync::Arc<[u8]>> {
    let paths = ask::<Vec<String>>("listLevelFiles").into_iter().flatten();
    paths.filter_map(|path| send("readLevelFile", &path, &[]).map(|bytes| (path, bytes.into()))).collect()
}
