fn main() -> std::process::ExitCode {
    seaglow::internals::main()
}
