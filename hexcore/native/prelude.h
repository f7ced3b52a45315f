/* Read before every module, to make its Python side quicker to compile. No hot loop touches either macro. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

/* Cython drops thousands of references on its error paths. A call is far less code than the inline form. */
#undef Py_DECREF
#undef Py_XDECREF
#define Py_DECREF(object) Py_DecRef((PyObject *)(object))
#define Py_XDECREF(object) Py_DecRef((PyObject *)(object))

/* It marks the code that sets a module up, which runs once. */
#ifndef __clang__
#define CYTHON_SMALL_CODE __attribute__((cold, optimize("O0")))
#endif
