/* Makes a generated iterator a range, for C++. */
#ifndef WEFTP_RANGE_H
#define WEFTP_RANGE_H

#ifdef __cplusplus
extern "C++" {

template <class Iter, bool (*next)(Iter *)> struct weftp_Position {
    Iter *it; /* null at the end */
    Iter &operator*() const { return *it; }
    bool operator!=(weftp_Position other) const { return it != other.it; }
    weftp_Position &operator++() {
        if (!next(it)) it = nullptr;
        return *this;
    }
};
}

#define WEFTP_RANGE(Iter, next)                                                                    \
    weftp_Position<Iter, next> begin() { return ++weftp_Position<Iter, next>{this}; }              \
    weftp_Position<Iter, next> end() { return {nullptr}; }
#else
#define WEFTP_RANGE(Iter, next)
#endif

#endif
