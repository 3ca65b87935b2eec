//! With the feature `eigen`, compiles the rows of Eigen for this processor.

fn main() {
    println!("cargo::rerun-if-changed=src/rows/eigen.cpp");
    println!("cargo::rerun-if-env-changed=EIGEN_INCLUDE");
    #[cfg(feature = "eigen")]
    {
        const FLAGS: [&str; 4] = ["-std=c++17", "-O3", "-march=native", "-DNDEBUG"];
        println!("cargo::rustc-env=EIGEN_FLAGS={}", FLAGS.join(" "));
        let headers = std::env::var_os("EIGEN_INCLUDE").unwrap_or("/usr/include/eigen3".into());
        let mut build = cc::Build::new();
        build.cpp(true).flags(FLAGS).include(headers).warnings(false);
        build.file("src/rows/eigen.cpp").compile("eigen_rows");
    }
}
