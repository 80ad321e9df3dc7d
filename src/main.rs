/// The system's allocator took an eighth of the door's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    if cfg!(windows) {
        // Its main thread has 1 MB of stack, and our limits on nesting count on the 8 MB of Linux and macOS.
        let main = std::thread::Builder::new().stack_size(8 << 20).spawn(frontdoor::commands::main);
        return main.expect("a thread can be started").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
    frontdoor::commands::main()
}
