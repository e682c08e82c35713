#pragma once

#include <pthread.h>

namespace swingmap {

/// In place of a thread_local that has a destructor, since MinGW frees such a variable before it
/// destroys it (GCC bug 83562). Each is static.
template <class T>
class PerThread {
 public:
  PerThread() {
    pthread_key_create(&key_, [](void* own) { delete static_cast<T*>(own); });
  }

  T& operator*() const {
    if (void* const own = pthread_getspecific(key_)) return *static_cast<T*>(own);
    T* const made = new T();
    pthread_setspecific(key_, made);
    return *made;
  }

 private:
  pthread_key_t key_{};
};

}  // namespace swingmap
