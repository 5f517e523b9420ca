// Stands for another library, in the manner of Eigen and Boost.
#pragma once
#pragma GCC system_header
#include <cstddef>
#include <new>

namespace library {

template <class T>
class Vector {
 public:
  Vector() = default;
  explicit Vector(std::size_t size) : data_(new T[size]), size_(size) {}
  Vector(const Vector& other) : Vector(other.size_) {
    for (std::size_t i = 0; i < size_; ++i) data_[i] = other.data_[i];
  }
  ~Vector() { delete[] data_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  bool operator==(const Vector& other) const { return *data_ == *other.data_; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

template <class T>
class Maybe {
 public:
  Maybe() = default;
  Maybe(const T& value) : is_set_(true) { new (bytes_) T(value); }
  bool has_value() const { return is_set_; }
  const T& value() const { return *reinterpret_cast<const T*>(bytes_); }

 private:
  bool is_set_ = false;
  alignas(T) char bytes_[sizeof(T)];
};

template <class T>
class Ref {
 public:
  Ref(T& target) : target_(&target) {}
  T* operator->() const { return target_; }

 private:
  T* target_;
};

struct Handle;

}  // namespace library
