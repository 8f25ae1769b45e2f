//! Suiting WebKitGTK to the machine's graphics, and to a page that stays open for hours.

use std::env;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use tauri::WebviewWindow;
use webkit2gtk::{HardwareAccelerationPolicy, SettingsExt, WebViewExt};

/// Left to itself, JavaScriptCore lets garbage grow with the machine's memory. Loci's page has a small heap and no
/// hot loops, so it is collected whole and early, and goes without the optimising compilers.
const SMALL_HEAP: [(&str, &str); 4] = [
    ("JSC_useGenerationalGC", "0"),
    ("JSC_largeHeapSize", "4000000"),
    ("JSC_sweepSynchronously", "1"),
    ("JSC_useDFGJIT", "0"),
];

/// On NVIDIA's own driver, the DMA-BUF renderer leaves the window blank.
const NO_DMABUF: (&str, &str) = ("WEBKIT_DISABLE_DMABUF_RENDERER", "1");

/// The variables that Loci has set, and the user has not.
static OWN_VARIABLES: OnceLock<Vec<&str>> = OnceLock::new();

/// Sets what WebKitGTK takes only from its environment. A value that the user gave is left alone.
/// This must be called before any thread is started.
pub fn set_variables() {
    let mut wanted = SMALL_HEAP.to_vec();
    wanted.extend(uses_nvidia().then_some(NO_DMABUF));
    wanted.retain(|(name, _)| env::var_os(name).is_none());
    for (name, value) in &wanted {
        // SAFETY: there is no other thread yet, so nothing else is reading the environment.
        #[expect(unsafe_code)]
        unsafe {
            env::set_var(name, value)
        };
    }
    OWN_VARIABLES.get_or_init(|| wanted.iter().map(|(name, _)| *name).collect());
}

/// The user's browser may be built on WebKit too.
pub fn keep_variables_from(program: &mut Command) {
    for name in OWN_VARIABLES.get().into_iter().flatten() {
        program.env_remove(name);
    }
}

fn uses_nvidia() -> bool {
    Path::new("/sys/module/nvidia").exists()
        || env::var_os("__GLX_VENDOR_LIBRARY_NAME").is_some_and(|vendor| vendor == "nvidia")
}

/// Without a GPU, WebKitGTK composites through emulated OpenGL, which is several times slower than plain drawing.
/// Under automation it is left to do so, since WebDriver's screenshots need it.
pub fn configure(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(|webview| {
        let (webview, has_gpu) = (webview.inner(), Path::new("/dev/dri").exists());
        if let Some(settings) = webview.settings().filter(|_| !has_gpu && !webview.is_controlled_by_automation()) {
            settings.set_hardware_acceleration_policy(HardwareAccelerationPolicy::Never);
        }
    })
}
