//! The `torus-life` program.

fn main() -> std::process::ExitCode {
    torus_life::main()
}
