//! Output on Linux, over the PulseAudio protocol, which PipeWire speaks too.

use std::io::{self, BufReader};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError};

use super::retry::{KeepAlive, Retry};
use super::{Fill, Source};

/// Frames a second. The server resamples if the device differs.
const RATE: u32 = 48_000;
const BYTES_PER_MILLISECOND: u32 = RATE / 1000 * 2 * size_of::<f32>() as u32;
/// The most sound that waits in the server and the device together.
const LATENCY_MILLISECONDS: u32 = 24;
/// The least sound that the server asks for at a time.
const REQUEST_MILLISECONDS: u32 = 4;
/// A server that says nothing for this long is given up and called again.
const PATIENCE: Duration = Duration::from_secs(5);
/// Servers refuse a cookie of another length, even from a user who needs none.
const COOKIE_LENGTH: usize = 256;

pub(crate) struct Speaker {
    _thread: Retry,
}

impl Speaker {
    pub(crate) fn open(source: Source) -> Self {
        Self::open_at(pulseaudio::socket_path_from_env, source)
    }

    /// Plays through whichever server `locate` gives the socket of.
    pub(crate) fn open_at(locate: impl Fn() -> Option<PathBuf> + Send + 'static, mut source: Source) -> Self {
        let play = move |wanted: &KeepAlive| {
            let socket = locate().ok_or(io::Error::from(io::ErrorKind::NotFound))?;
            Connection::open(&socket)?.play(source(RATE), wanted)
        };
        Self { _thread: Retry::spawn(play) }
    }
}

struct Connection {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Connection {
    fn open(path: &Path) -> Result<Self, ProtocolError> {
        let socket = UnixStream::connect(path)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut connection = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let mut cookie = cookie.unwrap_or_default();
        cookie.resize(COOKIE_LENGTH, 0);
        let version = connection.version;
        let auth = protocol::AuthParams { version, supports_shm: false, supports_memfd: false, cookie };
        let reply: protocol::AuthReply = connection.ask(&Command::Auth(auth))?;
        connection.version = version.min(reply.version);

        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"Seaglow");
        let _: protocol::SetClientNameReply = connection.ask(&Command::SetClientName(props))?;
        Ok(connection)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, ProtocolError> {
        // Only one question is ever open, so they need not be numbered.
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Answers the server's requests for samples, until it ends the stream or the game does.
    fn play(mut self, mut fill: Fill, wanted: &KeepAlive) -> Result<(), ProtocolError> {
        let stream: protocol::CreatePlaybackStreamReply =
            self.ask(&Command::CreatePlaybackStream(stream()))?;
        let (mut samples, mut bytes) = (Vec::new(), Vec::new());
        let mut requested = stream.requested_bytes;
        while wanted.still() {
            if requested > 0 {
                samples.resize(requested as usize / size_of::<f32>(), 0.0);
                fill(&mut samples);
                bytes.clear();
                bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
                protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0)?;
            }
            requested = match protocol::read_command_message(&mut self.socket, self.version)?.1 {
                Command::Request(request) => request.length,
                Command::PlaybackStreamKilled(_) => break,
                _ => 0,
            };
        }
        Ok(())
    }
}

/// Names no sink and no volume, so that the user's choices in the system's mixer hold.
fn stream() -> protocol::PlaybackStreamParams {
    let mut props = protocol::Props::new();
    props.set(protocol::Prop::MediaName, c"Music and effects");
    props.set(protocol::Prop::MediaRole, c"game");
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: 2,
            sample_rate: RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: LATENCY_MILLISECONDS * BYTES_PER_MILLISECOND,
            minimum_request_length: REQUEST_MILLISECONDS * BYTES_PER_MILLISECOND,
            ..Default::default()
        },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        props,
        ..Default::default()
    }
}
