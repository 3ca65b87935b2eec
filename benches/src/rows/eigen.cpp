// Eigen's side of the rows in eigen.rs. Each function runs over `count` problems, whose numbers lie
// one after the other, with matrices in columns.

#include <Eigen/Dense>
#include <cstddef>

using namespace Eigen;

namespace {

// Hands out the next matrices of a buffer, without copying them.
template <class T> struct Cursor {
    T* at;
    template <int R, int C = R> auto next() {
        using Plain = Matrix<std::remove_const_t<T>, R, C>;
        at += R * C;
        return Map<std::conditional_t<std::is_const_v<T>, const Plain, Plain>>(at - R * C);
    }
};

template <class T, class Work> void each(const T* inputs, T* outputs, std::size_t count, Work work) {
    Cursor<const T> in{inputs};
    Cursor<T> out{outputs};
    for (std::size_t k = 0; k < count; k++) {
        // As on the Rust side, the optimiser sees one problem at a time.
        asm volatile("" : "+r"(in.at) : : "memory");
        work(in, out);
    }
}

// Makes the optimiser compute a result that is not compared.
template <class Value> void keep(const Value& value) { asm volatile("" : : "r"(&value) : "memory"); }

using In = Cursor<const double>;
using Out = Cursor<double>;

template <int N> struct Rows {
    using Square = Matrix<double, N, N>;

    static void product(In& in, Out& out) {
        auto a = in.next<N>();
        out.next<N>().noalias() = a * in.next<N>();
    }
    static void inverse(In& in, Out& out) { out.next<N>() = in.next<N>().inverse(); }
    static void solve(In& in, Out& out) {
        PartialPivLU<Square> lu(in.next<N>());
        out.next<N, 1>() = lu.solve(in.next<N, 1>());
    }
    static void cholesky(In& in, Out& out) {
        LLT<Square> llt(in.next<N>());
        out.next<N, 1>() = llt.solve(in.next<N, 1>());
    }
    static void eigen(In& in, Out& out) {
        SelfAdjointEigenSolver<Square> solver(in.next<N>());
        keep(solver);
        out.next<N, 1>() = solver.eigenvalues();
    }
    // Divide and conquer is the faster from 16x16 on.
    static void svd(In& in, Out& out) {
        constexpr int both = ComputeFullU | ComputeFullV;
        std::conditional_t<(N < 16), JacobiSVD<Square, both>, BDCSVD<Square, both>> svd(in.next<N>());
        keep(svd);
        out.next<N, 1>() = svd.singularValues();
    }
};

template <class T, int N, int M> void kalman(Cursor<const T>& in, Cursor<T>& out) {
    using Square = Matrix<T, N, N>;
    auto f = in.template next<N>();
    auto before = in.template next<N>();
    auto q = in.template next<N>();
    auto h = in.template next<M, N>();
    auto r = in.template next<M>();
    Matrix<T, N, 1> x = f * in.template next<N, 1>();
    auto z = in.template next<M, 1>();
    Square p = f * before * f.transpose() + q;
    Matrix<T, M, N> seen = h * p;
    Matrix<T, M, M> s = seen * h.transpose() + r;
    Matrix<T, N, M> gain = s.llt().solve(seen).transpose();
    Square rest = Square::Identity() - gain * h;
    out.template next<N, 1>() = x + gain * (z - h * x);
    out.template next<N>().noalias() = rest * p * rest.transpose() + gain * r * gain.transpose();
}

template <bool ClosedForm> void normal(Cursor<const float>& in, Cursor<float>& out) {
    SelfAdjointEigenSolver<Matrix3f> solver;
    ClosedForm ? solver.computeDirect(in.next<3>()) : solver.compute(in.next<3>());
    out.next<3, 1>() = solver.eigenvectors().col(0).cwiseAbs();
}

}  // namespace

#define ROW(name, T, ...)                                                         \
    extern "C" void eigen_##name(const T* inputs, T* outputs, std::size_t count) { \
        each(inputs, outputs, count, [](auto& in, auto& out) { __VA_ARGS__(in, out); }); \
    }

#define SIZE(N)                                  \
    ROW(product_##N, double, Rows<N>::product)   \
    ROW(inverse_##N, double, Rows<N>::inverse)   \
    ROW(solve_##N, double, Rows<N>::solve)       \
    ROW(cholesky_##N, double, Rows<N>::cholesky) \
    ROW(eigen_##N, double, Rows<N>::eigen)       \
    ROW(svd_##N, double, Rows<N>::svd)

SIZE(3) SIZE(6) SIZE(15) SIZE(32)
ROW(kalman_15, double, kalman<double, 15, 6>)
ROW(kalman_6, double, kalman<double, 6, 3>)
ROW(kalman_6_f32, float, kalman<float, 6, 3>)
ROW(normals, float, normal<false>)
ROW(normals_in_closed_form, float, normal<true>)

#define TEXT(token) #token
#define EXPANDED(token) TEXT(token)

extern "C" const char* eigen_version() {
#ifdef EIGEN_VERSION_STRING
    return "Eigen " EIGEN_VERSION_STRING ", compiler " __VERSION__;
#else
    return "Eigen 3." EXPANDED(EIGEN_MAJOR_VERSION) ", compiler " __VERSION__;
#endif
}
